// Commands as text for a POSIX shell.
#pragma once

#include <string>
#include <vector>

namespace tandem {

/// The words as one command, each quoted if it needs to be.
std::string shellLine(const std::vector<std::string>& words);

struct CapturedOutput {
    bool succeeded = false;
    std::string text;  ///< Stdout and stderr together.
};

/// Runs a short command with no input, and waits for it.
CapturedOutput captureOutput(const std::vector<std::string>& words);

}  // namespace tandem
