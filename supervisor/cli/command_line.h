// The command line of the launcher, and of the commands that start PHPUnit through it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tandem {

struct CommandLine {
    enum class Action : std::uint8_t { Run, Merge, Bisect, Help, Version };

    Action action = Action::Run;
    std::string php;      ///< Empty unless --php was given.
    std::string phpunit;  ///< Empty unless --phpunit was given.
    /// The recordings to merge, or the test to bisect.
    std::vector<std::string> operands;
    std::vector<std::string> phpunitArguments;
};

/// Takes the words after the program's name. From the first one that is not Tandem's, all are PHPUnit's.
CommandLine parseCommandLine(std::vector<std::string> words);

}  // namespace tandem
