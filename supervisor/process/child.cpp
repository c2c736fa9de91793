#include "supervisor/process/child.h"

#include <fcntl.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <optional>
#include <stdexcept>

#include "supervisor/protocol/ends.h"
#include "supervisor/protocol/pointers.h"
#include "supervisor/protocol/ring.h"
#include "supervisor/protocol/system_error.h"

namespace tandem {
namespace {

/// Set once the limit has been raised.
std::optional<rlimit>& originalDescriptorLimit() {
    static std::optional<rlimit> limit;
    return limit;
}

std::vector<uv_stdio_container_t> containersFor(const std::map<int, int>& descriptors) {
    std::vector<uv_stdio_container_t> containers(static_cast<std::size_t>(descriptors.rbegin()->first) + 1);
    for (const auto& [theirs, ours] : descriptors) {
        containers[static_cast<std::size_t>(theirs)] = {UV_INHERIT_FD, {.fd = ours}};
    }
    return containers;
}

/// Has the kernel kill `group` when the pipe's last writer goes, however that happens.
void armLifeline(const Descriptor& reading, pid_t group) {
    fcntl(reading.get(), F_SETOWN, -group);
    fcntl(reading.get(), F_SETSIG, SIGKILL);
    fcntl(reading.get(), F_SETFL, O_ASYNC);
}

}  // namespace

void allowDescriptors(std::size_t count) {
    rlimit limit{};
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < count) {
        originalDescriptorLimit() = originalDescriptorLimit().value_or(limit);
        limit.rlim_cur = std::min<rlim_t>(count, limit.rlim_max);
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

Child::Child(Loop& loop, Launch launch, std::function<void(Termination)> onExit)
    : onExit_(std::move(onExit)), handle_(makeHandle<uv_process_t>(this)) {
    if (launch.command.empty()) {
        throw std::runtime_error("there is no command to start");
    }
    Ends lifeline = openPipe();
    launch.descriptors[kLifelineDescriptor] = lifeline.reading.get();
    std::vector<char*> arguments = pointersTo(launch.command);
    std::vector<char*> environment = pointersTo(launch.environment);
    std::vector<uv_stdio_container_t> containers = containersFor(launch.descriptors);

    uv_process_options_t options{};
    options.file = arguments[0];
    options.args = arguments.data();
    options.env = environment.data();
    options.cwd = launch.directory.empty() ? nullptr : launch.directory.c_str();
    options.flags = UV_PROCESS_DETACHED;
    options.stdio = containers.data();
    options.stdio_count = static_cast<int>(containers.size());
    options.exit_cb = [](uv_process_t* process, std::int64_t status, int signal) {
        auto& self = *static_cast<Child*>(process->data);
        Loop::call(process->loop, [&] { self.onExit_({static_cast<int>(status), signal}); });
        self.running_ = false;
    };
    if (const int result = uv_spawn(loop.get(), handle_.get(), &options); result < 0) {
        const std::string place = launch.directory.empty() ? "" : " in " + launch.directory;
        throwSystemError("cannot start " + launch.command[0] + place, -result);
    }
    running_ = true;
    armLifeline(lifeline.reading, handle_->pid);
    lifeline_ = std::move(lifeline.writing);
    if (const auto& limit = originalDescriptorLimit()) {
        prlimit(handle_->pid, RLIMIT_NOFILE, &*limit, nullptr);
    }
}

void Child::signal(int signal) const {
    if (running_) {
        kill(-handle_->pid, signal);
    }
}

}  // namespace tandem
