// What bisect needs to know about the project, and the PHPUnit arguments that it can use.
#pragma once

#include <string>
#include <vector>

#include "supervisor/bisect/trial_runner.h"
#include "supervisor/cli/launcher.h"

namespace tandem {

struct BisectedProject {
    std::string cacheDirectory;  ///< Empty if there is none.
    std::size_t workers = 1;
    TrialCommands trialCommands;
    /// PHP, PHPUnit and the user's arguments, without Tandem's own.
    std::vector<std::string> command;
};

/// Asks the project's PHPUnit, which reads phpunit.xml and tandem.json. Throws UsageError if it cannot say, or if an
/// argument would make trials overwrite a report or run in another order.
BisectedProject describeProject(const Launcher& launcher, std::vector<std::string> arguments);

}  // namespace tandem
