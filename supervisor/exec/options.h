// The command line of `tandem exec`.
#pragma once

#include <string>

#include "supervisor/run/settings.h"

namespace tandem {

extern const char* const kExecHelp;

struct ExecOptions {
    Settings settings;
    std::string junit;  ///< Empty for no log.
    bool help = false;
};

/// Workers get this process's directory and environment. Throws UsageError.
ExecOptions parseExecOptions(int argc, char** argv);

}  // namespace tandem
