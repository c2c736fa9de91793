// The `tandem` program: picks the command and reports what keeps it from starting.
#include <cstdio>
#include <exception>
#include <string>
#include <string_view>
#include <vector>

#include "supervisor/bisect/bisect.h"
#include "supervisor/cli/command_line.h"
#include "supervisor/cli/launcher.h"
#include "supervisor/exec/exec.h"
#include "supervisor/protocol/help.h"
#include "supervisor/protocol/say.h"
#include "supervisor/protocol/version.h"
#include "supervisor/results/text.h"
#include "supervisor/run/serve.h"

namespace tandem {
namespace {

constexpr const char* kProgramHelp = R"(Usage:
  tandem [OPTIONS] [PHPUnit's arguments]
      Run PHPUnit with one worker per core, or as many as --parallel=N, TANDEM_PARALLEL or tandem.json says.
  tandem merge [OPTIONS] RECORDING... [-- PHPUnit's arguments]
      Give one report from the recordings of all shards. Runs no test.
  tandem bisect [OPTIONS] TEST [-- PHPUnit's arguments]
      Name the classes whose leftovers made TEST (Class::method) fail in the last parallel run.
  tandem exec [ITS OPTIONS] -- COMMAND...
      Supervise workers written in any language. See tandem exec --help.

Options, which come before PHPUnit's arguments:
  --php=BINARY      The PHP to use. Default: TANDEM_PHP, or php.
  --phpunit=SCRIPT  The PHPUnit to use. Default: TANDEM_PHPUNIT, or the nearest vendor/bin/phpunit.
  -h, --help        Show this text.
  --version         Show Tandem's version.
)";

int runCommandLine(const CommandLine& line) {
    if (line.action == CommandLine::Action::Help) {
        std::fputs(kProgramHelp, stdout);
        std::fputs(kOptionsHelp, stdout);
        return 0;
    }
    if (line.action == CommandLine::Action::Version) {
        std::printf("tandem %s\n", kVersion);
        return 0;
    }
    const Launcher launcher(line);
    if (line.action == CommandLine::Action::Bisect) {
        return bisect(launcher, line.operands.front(), line.phpunitArguments);
    }
    std::vector<std::string> arguments;
    for (const std::string& recording : line.operands) {
        arguments.push_back("--parallel-merge=" + recording);
    }
    arguments.insert(arguments.end(), line.phpunitArguments.begin(), line.phpunitArguments.end());
    launcher.become(arguments);
}

}  // namespace
}  // namespace tandem

int main(int argc, char** argv) {
    try {
        const std::string_view command = argc > 1 ? argv[1] : "";
        if (command == "serve") {
            return tandem::serve();
        }
        if (command == "exec") {
            return tandem::exec(argc - 1, argv + 1);
        }
        return tandem::runCommandLine(tandem::parseCommandLine({argv + 1, argv + argc}));
    } catch (const std::exception& error) {
        tandem::sayOnStderr(error.what());
        return 2;
    }
}
