// One slot's `setup` and `teardown`.
#pragma once

#include <memory>
#include <string>

#include "supervisor/process/shell_command.h"
#include "supervisor/run/run_state.h"

namespace tandem {

class SlotPreparation : Pinned {
public:
    SlotPreparation(Loop& loop, RunState& run, std::size_t slot);

    /// Starts `setup` the first time, and returns whether it has succeeded. A failure ends the run.
    bool setUp(const std::string& token);
    /// Once `setup` is over, starts `teardown` if the slot was ever set up. Returns whether nothing is left to do.
    bool tearDown();

    /// Sends `signal` to a running `setup`, and KILL after the grace period. `teardown` is left to finish.
    void interrupt(int signal);
    /// Signals whichever runs.
    void signal(int signal) const;
    /// "setup", "teardown" or nothing.
    [[nodiscard]] std::string_view activity() const;
    [[nodiscard]] double activeSince() const { return since_; }

private:
    std::unique_ptr<ShellCommand> start(Span::Kind kind, const std::string& line);
    void onExit(Span::Kind kind, Termination termination, const std::string& output);

    Loop& loop_;
    RunState& run_;
    std::size_t slot_;
    std::string token_;  ///< Set once the slot is being set up.
    double since_ = 0;
    bool succeeded_ = false;
    bool interrupted_ = false;
    bool tornDown_ = false;
    Timer grace_;
    std::unique_ptr<ShellCommand> setup_;
    std::unique_ptr<ShellCommand> teardown_;
};

}  // namespace tandem
