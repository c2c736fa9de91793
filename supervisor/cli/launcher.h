// Starts a project's PHPUnit with the extension loaded, whatever php.ini says.
#pragma once

#include <string>
#include <vector>

#include "supervisor/cli/command_line.h"

namespace tandem {

class Launcher {
public:
    /// Finds PHP, PHPUnit and the extension, and asks PHP whether they fit. Throws UsageError if not.
    explicit Launcher(const CommandLine& line);

    /// The command that runs PHPUnit with Tandem.
    [[nodiscard]] std::vector<std::string> command(const std::vector<std::string>& phpunitArguments) const;

    /// The command that runs PHPUnit as the user would without this program.
    [[nodiscard]] std::vector<std::string> plainCommand() const { return {php_, script_}; }

    /// Replaces this process with PHPUnit.
    [[noreturn]] void become(const std::vector<std::string>& phpunitArguments) const;

private:
    std::string php_;
    std::string script_;
    std::vector<std::string> phpOptions_;
};

}  // namespace tandem
