#include "supervisor/bisect/trial_runner.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "supervisor/process/environment.h"
#include "supervisor/protocol/system_error.h"
#include "supervisor/results/tail.h"
#include "supervisor/run/tokens.h"

namespace tandem {
namespace {

std::string readTrialFile(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

std::string endOfTrialFile(const std::filesystem::path& path) {
    constexpr std::size_t kLength = 2000;
    Tail tail(kLength);
    tail.append(readTrialFile(path));
    return tail.take();
}

std::vector<std::string> trialEnvironment(std::size_t slot) {
    std::vector<std::string> environment = inheritedEnvironment();
    unsetVariable(environment, "TANDEM_TRACE");
    setVariable(environment, "TANDEM_PARALLEL", "1");
    return slot == 0 ? environment : withTokens(environment, slot, makeUniqueToken(slot));
}

}  // namespace

TrialRunner::TrialRunner(TestName test, TrialCommands commands)
    : test_(std::move(test)), commands_(std::move(commands)) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        watches_.push_back(std::make_unique<SignalWatch>(loop_, signal, [this, signal] {
            signal_ = signal;
            loop_.stop();
        }));
    }
    std::string pattern = std::filesystem::absolute(std::filesystem::temp_directory_path() / "tandem-bisect-XXXXXX");
    if (mkdtemp(pattern.data()) == nullptr) {
        throwSystemError("cannot create " + pattern, errno);
    }
    folder_ = pattern;
}

TrialRunner::~TrialRunner() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::filesystem::path TrialRunner::file(std::size_t trial, const char* name) const {
    return folder_ / std::to_string(trial) / name;
}

TrialRunner::Task TrialRunner::phpunitTask(std::size_t index, const Trial& trial,
                                           std::vector<std::string> environment) const {
    std::vector<std::string> command = trial.command;
    command.insert(command.end(),
                   {"--no-logging", "--no-coverage", "--colors=never", "--cache-directory", file(index, "cache"),
                    "--log-junit", file(index, "junit"), "--log-teamcity", file(index, "teamcity")});
    return {{std::move(command), std::move(environment), {}, {}}, file(index, "output")};
}

std::vector<TrialReport> TrialRunner::run(const std::vector<Trial>& trials) {
    std::vector<Task> setups;
    std::vector<Task> runs;
    std::vector<Task> teardowns;
    for (std::size_t index = 0; index < trials.size(); ++index) {
        std::filesystem::remove_all(file(index, ""));
        std::filesystem::create_directory(file(index, ""));
        const std::vector<std::string> environment = trialEnvironment(trials[index].slot);
        const auto addCommand = [&](std::vector<Task>& tasks, const std::string& line, const char* name) {
            if (trials[index].slot != 0 && !line.empty()) {
                tasks.push_back({{{"/bin/sh", "-c", line}, environment, commands_.root, {}}, file(index, name)});
            }
        };
        addCommand(setups, commands_.setup, "setup");
        runs.push_back(phpunitTask(index, trials[index], environment));
        addCommand(teardowns, commands_.teardown, "teardown");
    }

    runTasks(setups);
    if (signal_ == 0 && std::ranges::all_of(setups, [](const Task& task) { return task.end.clean(); })) {
        runTasks(runs);
    }
    for (Task& task : runs) {
        task.child.reset();
    }
    runTasks(teardowns);
    if (signal_ != 0) {
        throw TrialsInterrupted{signal_};
    }
    expectClean(setups, "setup");
    expectClean(teardowns, "teardown");

    std::vector<TrialReport> reports;
    for (std::size_t index = 0; index < trials.size(); ++index) {
        reports.push_back(readTrialReport(test_, readTrialFile(file(index, "junit")),
                                          readTrialFile(file(index, "teamcity")), runs[index].end.clean()));
    }
    return reports;
}

// Waits until all tasks have ended. A signal kills them instead.
void TrialRunner::runTasks(std::vector<Task>& tasks) {
    std::size_t running = tasks.size();
    for (Task& task : tasks) {
        const Descriptor output(open(task.output.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
        if (!output) {
            throwSystemError("cannot create " + task.output.string(), errno);
        }
        task.launch.descriptors = {{STDOUT_FILENO, output.get()}, {STDERR_FILENO, output.get()}};
        task.child = std::make_unique<Child>(loop_, task.launch, [this, &task, &running](Termination end) {
            task.end = end;
            if (--running == 0) {
                loop_.stop();
            }
        });
    }
    while (running > 0) {
        loop_.run([](const std::string& /*failure*/) {});
        for (const Task& task : tasks) {
            task.child->signal(SIGKILL);
        }
    }
}

void TrialRunner::expectClean(const std::vector<Task>& tasks, const std::string& what) {
    for (const Task& task : tasks) {
        if (!task.end.clean()) {
            throw std::runtime_error("the " + what + " command in tandem.json " + task.end.describe() + ":\n" +
                                     endOfTrialFile(task.output));
        }
    }
}

std::string TrialRunner::lastOutput() const {
    return endOfTrialFile(file(0, "output"));
}

}  // namespace tandem
