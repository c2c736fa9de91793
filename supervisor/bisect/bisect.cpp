#include "supervisor/bisect/bisect.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "supervisor/bisect/project.h"
#include "supervisor/bisect/scene.h"
#include "supervisor/cli/shell.h"
#include "supervisor/protocol/say.h"
#include "supervisor/protocol/settings.h"
#include "supervisor/results/state_folder.h"
#include "supervisor/results/text.h"
#include "supervisor/run/tokens.h"

namespace tandem {
namespace {

std::string countOf(std::size_t count, const char* one, const char* many) {
    return std::to_string(count) + " " + (count == 1 ? one : many);
}

class Bisection {
public:
    Bisection(BisectedProject project, const std::string& query)
        : project_(std::move(project)),
          history_(readHistory(stateFolder(project_.trialCommands.root, project_.cacheDirectory))),
          scene_(findScene(history_, query)),
          name_(printable(scene_.test.text())),
          runner_(scene_.test, project_.trialCommands) {}

    int run() {
        sayOnStderr(name_ + " failed on worker " + std::to_string(scene_.slot) + ", after " +
                    countOf(scene_.onWorker.size(), "class", "classes"));
        Search search([this](const std::vector<ClassList>& trials) { return runRound(trials); }, project_.workers);
        const Diagnosis diagnosis = search.explain(scene_.onWorker, scene_.inSuite);
        if (search.rounds() > 0) {
            sayOnStderr("narrowed down in " + countOf(search.rounds(), "round", "rounds"));
        }
        switch (diagnosis.kind) {
            case Diagnosis::Kind::FailsAlone:
                return conclude(" fails when its class runs alone too, so no other class is to blame.\n", command({}));
            case Diagnosis::Kind::NeedsPredecessor:
                return conclude(
                    " fails alone. It relies on what these leave behind, which a sequential run runs first:\n" +
                        list(diagnosis.culprits) +
                        "\nMove what it needs into its own set-up or the bootstrap, or declare #[DependsExternal].\n",
                    command({}));
            case Diagnosis::Kind::Polluted:
                return conclude(std::string(" is polluted by ") +
                                    (diagnosis.culprits.size() == 1 ? "this class:\n" : "these classes together:\n") +
                                    list(diagnosis.culprits) + "\nRestore the changed state in tearDown().\n",
                                command(diagnosis.trial));
            case Diagnosis::Kind::NotReproduced:
                return concludeNotReproduced();
            case Diagnosis::Kind::Unstable:
                print(
                    " gives different results in identical trials, so no class can be blamed.\n\nEither it is flaky, "
                    "or a class leaves files or rows behind that outlive its process. Reset those in\nthe \"setup\" "
                    "command of tandem.json, which runs before every trial, and bisect again.\n");
                return 1;
            case Diagnosis::Kind::NotRun:
                break;
        }
        throw UsageError(name_ + " was skipped or never reached in this trial, so it cannot be bisected:\n  " +
                         shellLine(command(diagnosis.trial)) + "\n" + runner_.lastOutput());
    }

private:
    void print(const std::string& predicate) const { std::printf("%s%s", name_.c_str(), predicate.c_str()); }

    [[nodiscard]] std::string list(const ClassList& classes) const {
        std::string text = "\n";
        for (const std::size_t one : classes) {
            text += "  " + printable(history_.parts[one].key) + "\n";
        }
        return text;
    }

    [[nodiscard]] std::vector<std::string> command(ClassList classes) const {
        classes.push_back(scene_.ownClass);
        std::vector<std::string> words = project_.command;
        words.emplace_back("--order-by=default");
        const std::filesystem::path here = std::filesystem::current_path();
        for (const std::size_t one : classes) {
            const std::filesystem::path file =
                std::filesystem::path(project_.trialCommands.root) / history_.parts[one].file;
            if (!std::filesystem::exists(file)) {
                throw UsageError(printable(file.string()) +
                                 " is gone since the last parallel run; run the suite again");
            }
            words.push_back(file.lexically_proximate(here));
        }
        return words;
    }

    /// The first trial gets the slot in which the test failed, since the failure may be in that slot's database.
    std::vector<TrialResult> runRound(const std::vector<ClassList>& round) {
        std::vector<Trial> trials;
        for (const ClassList& classes : round) {
            const std::size_t index = trials.size();
            trials.push_back({command(classes), index == 0 ? scene_.slot : index + (index < scene_.slot ? 0 : 1)});
        }
        const std::vector<TrialReport> reports = runner_.run(trials);
        std::vector<TrialResult> results;
        std::string summary;
        for (std::size_t index = 0; index < round.size(); ++index) {
            const TrialResult result = results.emplace_back(reports[index].result);
            const std::size_t count = round[index].size();
            if (reports[index].classes.size() > count + 1) {
                throw UsageError("bisect names the test files itself; leave paths out of PHPUnit's arguments");
            }
            summary += index == 0 ? "" : ", ";
            summary += result == TrialResult::NotRun ? "does not run "
                                                     : (result == TrialResult::Passed ? "passes " : "fails ");
            summary += count == 0 ? "alone" : "after " + countOf(count, "class", "classes");
        }
        sayOnStderr(summary);
        return results;
    }

    bool fails(const Trial& trial) { return runner_.run({trial}).front().result == TrialResult::Failed; }

    /// Trials have a worker's variables. The printed command has them only if the failure needs them.
    int conclude(const std::string& predicate, const std::vector<std::string>& failing) {
        std::vector<std::string> words;
        std::string heading = "This command reproduces the failure:";
        if (!fails({failing})) {
            words = withTokens({}, scene_.slot, makeUniqueToken(scene_.slot));
            heading = "The failure needs a worker's variables. This command reproduces it";
            heading += project_.trialCommands.setup.empty() ? ":" : ", after the \"setup\" of tandem.json:";
        }
        if (std::getenv("TANDEM_PARALLEL") != nullptr ||
            std::filesystem::exists(project_.trialCommands.root + "/tandem.json")) {
            words.emplace_back("TANDEM_PARALLEL=1");
        }
        words.insert(words.end(), failing.begin(), failing.end());
        print(predicate + heading + "\n\n  " + printable(shellLine(words)) + "\n");
        return 0;
    }

    int concludeNotReproduced() {
        if (scene_.split && !scene_.test.method.empty()) {
            std::vector<std::string> filtered = command({});
            filtered.push_back("--filter=/::" + scene_.test.method + "( |$)/");
            if (fails({filtered, scene_.slot})) {
                return conclude(
                    " needs other tests of its class, which ran on another worker.\n\nKeep the class whole: remove "
                    "#[Tandem\\Splittable], or use --parallel-unit=class.\n",
                    filtered);
            }
        }
        print(" cannot be made to fail in one process: it passes alone and after what its worker ran.\n" +
              (scene_.concurrent.empty()
                   ? "No other class ran at the same time, so the test may be flaky.\n"
                   : "These ran at the same time on other workers:\n" + list(scene_.concurrent) +
                         "\nIf one shares a file, port or database with it, give both classes the same "
                         "#[Tandem\\Lock('name')],\nor make the resource depend on TEST_TOKEN.\n"));
        return 1;
    }

    BisectedProject project_;
    History history_;
    Scene scene_;
    std::string name_;
    TrialRunner runner_;
};

}  // namespace

int bisect(const Launcher& launcher, const std::string& test, const std::vector<std::string>& phpunitArguments) {
    try {
        return Bisection(describeProject(launcher, phpunitArguments), test).run();
    } catch (const TrialsInterrupted& interruption) {
        return 128 + interruption.signal;
    }
}

}  // namespace tandem
