#include "supervisor/cli/command_line.h"

#include <getopt.h>

#include <array>

#include "supervisor/protocol/pointers.h"
#include "supervisor/protocol/settings.h"

namespace tandem {
namespace {

constexpr std::array<option, 5> kLauncherOptions{{
    {"php", required_argument, nullptr, 'p'},
    {"phpunit", required_argument, nullptr, 'u'},
    {"help", no_argument, nullptr, 'h'},
    {"version", no_argument, nullptr, 'V'},
    {},
}};

/// Moves the launcher's options from the front of `words` into `line`.
void takeLauncherOptions(std::vector<std::string>& words, CommandLine& line) {
    std::vector<std::string> command{"tandem"};
    command.insert(command.end(), words.begin(), words.end());
    const std::vector<char*> argv = pointersTo(command);
    const auto argc = static_cast<int>(command.size());

    int taken = 0;
    optind = 0;
    for (;; taken = optind - 1) {
        const int letter = getopt_long(argc, argv.data(), "+:h", kLauncherOptions.data(), nullptr);
        if (letter == -1 || letter == '?') {
            break;
        }
        if (letter == 'h' || letter == 'V') {
            line.action = letter == 'h' ? CommandLine::Action::Help : CommandLine::Action::Version;
            words.clear();
            return;
        }
        if (letter == ':' || *optarg == '\0') {
            throw UsageError(words[taken] + " needs a path");
        }
        (letter == 'p' ? line.php : line.phpunit) = optarg;
    }
    words.erase(words.begin(), words.begin() + taken);
}

/// Moves the words before "--" into the operands, and drops the "--".
void takeOperands(std::vector<std::string>& words, CommandLine& line) {
    for (takeLauncherOptions(words, line); !words.empty(); takeLauncherOptions(words, line)) {
        const std::string word = words.front();
        words.erase(words.begin());
        if (word == "--") {
            return;
        }
        if (word.starts_with('-')) {
            throw UsageError("unknown option " + word + "; PHPUnit's arguments go after --");
        }
        line.operands.push_back(word);
    }
}

}  // namespace

CommandLine parseCommandLine(std::vector<std::string> words) {
    using Action = CommandLine::Action;
    CommandLine line;
    takeLauncherOptions(words, line);
    if (!words.empty() && (words.front() == "merge" || words.front() == "bisect")) {
        line.action = words.front() == "merge" ? Action::Merge : Action::Bisect;
        words.erase(words.begin());
        takeOperands(words, line);
    }
    if (line.action == Action::Merge && line.operands.empty()) {
        throw UsageError("name the recordings to merge: tandem merge RECORDING... [-- PHPUnit's arguments]");
    }
    if (line.action == Action::Bisect && line.operands.size() != 1) {
        throw UsageError("name one test to bisect: tandem bisect TEST [-- PHPUnit's arguments]");
    }
    line.phpunitArguments = std::move(words);
    return line;
}

}  // namespace tandem
