#include "supervisor/process/environment.h"

#include <unistd.h>

namespace tandem {

std::vector<std::string> inheritedEnvironment() {
    std::vector<std::string> environment;
    for (char** variable = environ; *variable != nullptr; ++variable) {
        environment.emplace_back(*variable);
    }
    return environment;
}

void unsetVariable(std::vector<std::string>& environment, const std::string& name) {
    const std::string prefix = name + '=';
    std::erase_if(environment, [&](const std::string& each) { return each.starts_with(prefix); });
}

void setVariable(std::vector<std::string>& environment, const std::string& name, const std::string& value) {
    unsetVariable(environment, name);
    environment.push_back(name + '=' + value);
}

}  // namespace tandem
