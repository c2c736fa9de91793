// `tandem bisect`: explains why a test failed in the last parallel run.
#pragma once

#include <string>
#include <vector>

#include "supervisor/cli/launcher.h"

namespace tandem {

/// Prints progress to stderr and the diagnosis to stdout. Returns 0 if it reproduced the failure, and 1 if not.
int bisect(const Launcher& launcher, const std::string& test, const std::vector<std::string>& phpunitArguments);

}  // namespace tandem
