// Runs trials as plain PHPUnit processes, and keeps what they write out of the project.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "supervisor/bisect/trial_report.h"
#include "supervisor/process/child.h"

namespace tandem {

/// The user has pressed Ctrl-C, and the trials have been cleaned up after.
struct TrialsInterrupted {
    int signal;
};

/// The shell commands from tandem.json, which may be empty, and where they run.
struct TrialCommands {
    std::string setup;
    std::string teardown;
    std::string root;
};

struct Trial {
    std::vector<std::string> command;  ///< PHP, PHPUnit and its arguments.
    std::size_t slot = 0;              ///< With 0, it gets no token, `setup` or `teardown`.
};

class TrialRunner : Pinned {
public:
    TrialRunner(TestName test, TrialCommands commands);
    ~TrialRunner();

    /// Runs the trials at the same time, each between a `setup` and a `teardown` of its own.
    std::vector<TrialReport> run(const std::vector<Trial>& trials);

    /// The end of what the first of the last trials printed.
    [[nodiscard]] std::string lastOutput() const;

private:
    struct Task {
        Launch launch;
        std::filesystem::path output;
        std::unique_ptr<Child> child{};
        Termination end{};
    };

    [[nodiscard]] std::filesystem::path file(std::size_t trial, const char* name) const;
    [[nodiscard]] Task phpunitTask(std::size_t index, const Trial& trial, std::vector<std::string> environment) const;
    void runTasks(std::vector<Task>& tasks);
    static void expectClean(const std::vector<Task>& tasks, const std::string& what);

    TestName test_;
    TrialCommands commands_;
    std::filesystem::path folder_;
    Loop loop_;
    std::vector<std::unique_ptr<SignalWatch>> watches_;
    int signal_ = 0;
};

}  // namespace tandem
