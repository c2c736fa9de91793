#include "supervisor/bisect/project.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "supervisor/cli/shell.h"
#include "supervisor/protocol/settings.h"

namespace tandem {
namespace {

constexpr std::array kOptionsUnfitForTrials{"--log-",         "--coverage-",     "--testdox-html",
                                            "--testdox-text", "--generate-",     "--order-by",
                                            "--random-order", "--reverse-order", "--parallel-"};

std::vector<std::string> argumentsForTrials(const std::vector<std::string>& arguments) {
    std::vector<std::string> kept;
    bool afterParallel = false;
    for (const std::string& word : arguments) {
        if (std::ranges::any_of(kOptionsUnfitForTrials, [&](const char* option) { return word.starts_with(option); })) {
            throw UsageError("bisect sets the order and the reports of its trials itself; leave out " + word);
        }
        const bool workerCount = afterParallel && (word == "auto" || parseNumber<unsigned>(word));
        afterParallel = word == "--parallel";
        if (!workerCount && !afterParallel && !word.starts_with("--parallel=")) {
            kept.push_back(word);
        }
    }
    return kept;
}

}  // namespace

BisectedProject describeProject(const Launcher& launcher, std::vector<std::string> arguments) {
    BisectedProject project;
    project.command = launcher.plainCommand();
    std::ranges::copy(argumentsForTrials(arguments), std::back_inserter(project.command));

    arguments.insert(arguments.begin(), "--parallel-describe");
    const CapturedOutput output = captureOutput(launcher.command(arguments));
    // PHP's own warnings may come first.
    const std::size_t start = std::min(output.text.find("{\""), output.text.size());
    const auto facts =
        nlohmann::json::parse(output.text.substr(start, output.text.find('\n', start) - start), nullptr, false);
    if (!output.succeeded || !facts.is_object()) {
        throw UsageError("PHPUnit does not start with these arguments:\n" + output.text);
    }
    const auto text = [&](const char* key) { return facts.at(key).is_null() ? "" : facts.at(key).get<std::string>(); };
    project.cacheDirectory = text("cacheDirectory");
    project.workers = facts.at("workers");
    project.trialCommands = {text("setup"), text("teardown"), text("root")};
    return project;
}

}  // namespace tandem
