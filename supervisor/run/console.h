// The supervisor's share of stderr: its messages, and the live status while ordered output waits.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "supervisor/process/loop.h"
#include "supervisor/results/status.h"

namespace tandem {

class Console : Pinned {
public:
    /// `status` gives nothing while somebody else may be writing to the terminal.
    Console(Loop& loop, std::function<std::optional<Status>()> status);
    ~Console() { erase(); }

    void say(const std::string& message);
    /// Erases the status. It comes back after a quiet moment, if stderr is a terminal.
    void makeWay();

private:
    void draw();
    void erase();

    std::function<std::optional<Status>()> status_;
    Timer redraw_;
    bool terminal_;
    bool drawn_ = false;
};

}  // namespace tandem
