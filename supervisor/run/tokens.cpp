#include "supervisor/run/tokens.h"

#include <iomanip>
#include <random>
#include <sstream>

namespace tandem {

std::string makeUniqueToken(std::size_t slot) {
    static std::random_device random;
    std::ostringstream token;
    token << slot << '_' << std::hex << std::setfill('0') << std::setw(8) << random() << std::setw(8) << random();
    return token.str();
}

void setVariable(std::vector<std::string>& environment, const std::string& name, const std::string& value) {
    const std::string prefix = name + '=';
    std::erase_if(environment, [&](const std::string& each) { return each.starts_with(prefix); });
    environment.push_back(prefix + value);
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
