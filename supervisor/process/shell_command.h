// A `setup` or `teardown` command. What it leaves in the background lives as long as this object.
#pragma once

#include <optional>
#include <string>

#include "supervisor/process/channel.h"
#include "supervisor/process/child.h"
#include "supervisor/results/tail.h"

namespace tandem {

class ShellCommand : Pinned {
public:
    ShellCommand(Loop& loop, const std::string& line, std::vector<std::string> environment, std::string directory,
                 std::function<void(Termination, const std::string& output)> onExit);

    [[nodiscard]] bool running() const { return running_; }
    void signal(int signal) const { child_->signal(signal); }

private:
    Tail output_{std::size_t{64} << 10};
    std::unique_ptr<Channel> pipe_;
    std::unique_ptr<Child> child_;
    bool running_ = true;
};

}  // namespace tandem
