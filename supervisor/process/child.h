// A process that leads a session of its own, and whose group dies with the supervisor.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "supervisor/process/loop.h"
#include "supervisor/protocol/descriptor.h"
#include "supervisor/protocol/termination.h"

namespace tandem {

struct Launch {
    std::vector<std::string> command;
    std::vector<std::string> environment;  ///< `NAME=value`.
    std::string directory;
    std::map<int, int> descriptors;  ///< Ours, by their number in the child. Those below 3 default to /dev/null.
};

/// Raises this process's limit on descriptors towards `count`. Children still get the original limit.
void allowDescriptors(std::size_t count);

class Child : Pinned {
public:
    /// Throws if the process cannot be started. In `onExit`, signal() still reaches what is left of the group.
    Child(Loop& loop, Launch launch, std::function<void(Termination)> onExit);
    ~Child() { signal(SIGKILL); }

    /// Signals the whole group, unless the child has exited, since its number may then be another's.
    void signal(int signal) const;

private:
    std::function<void(Termination)> onExit_;
    Descriptor lifeline_;
    Handle<uv_process_t> handle_;
    bool running_ = false;
};

}  // namespace tandem
