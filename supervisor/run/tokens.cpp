#include "supervisor/run/tokens.h"

#include <iomanip>
#include <random>
#include <sstream>
#include "supervisor/process/environment.h"

namespace tandem {

std::string makeUniqueToken(std::size_t slot) {
    static std::random_device random;
    std::ostringstream token;
    token << slot << '_' << std::hex << std::setfill('0') << std::setw(8) << random() << std::setw(8) << random();
    return token.str();
}

std::vector<std::string> withTokens(std::vector<std::string> environment, std::size_t slot, const std::string& unique) {
    setVariable(environment, "TEST_TOKEN", std::to_string(slot));
    setVariable(environment, "UNIQUE_TEST_TOKEN", unique);
    setVariable(environment, "PHPUNIT_WORKER_TOKEN", unique);
    setVariable(environment, "PHPUNIT_WORKER_ID", std::to_string(slot - 1));
    setVariable(environment, "PARATEST", "1");
    setVariable(environment, "LARAVEL_PARALLEL_TESTING", "1");
    return environment;
}

}  // namespace tandem
