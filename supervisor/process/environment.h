// The environment of a child, as a list of `NAME=value`.
#pragma once

#include <string>
#include <vector>

namespace tandem {

/// This process's own.
std::vector<std::string> inheritedEnvironment();

void unsetVariable(std::vector<std::string>& environment, const std::string& name);
void setVariable(std::vector<std::string>& environment, const std::string& name, const std::string& value);

}  // namespace tandem
