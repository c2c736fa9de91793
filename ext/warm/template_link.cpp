#include "ext/warm/template_link.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <fstream>

#include "ext/shortcuts/event_types.h"
#include "supervisor/protocol/pointers.h"

namespace tandem::warm {
namespace {

std::string inheritedAttributes() {
    constexpr std::array kInherited{"Umask",  "Uid",    "Gid", "Groups",     "NSpgid",  "NSsid",
                                    "SigBlk", "SigIgn", "Cap", "NoNewPrivs", "Seccomp", "Cpus_allowed"};
    std::string text;
    std::ifstream status("/proc/self/status");
    for (std::string line; std::getline(status, line);) {
        if (std::ranges::any_of(kInherited, [&line](const char* name) { return line.starts_with(name); })) {
            text += line;
        }
    }
    const auto add = [&text](auto number) { text.append(" ").append(std::to_string(number)); };
    for (int resource = 0; resource < RLIM_NLIMITS; ++resource) {
        rlimit limit{};
        getrlimit(resource, &limit);
        add(limit.rlim_cur);
        add(limit.rlim_max);
    }
    for (const char* folder : {".", "/"}) {
        struct stat facts {};
        stat(folder, &facts);
        add(facts.st_dev);
        add(facts.st_ino);
    }
    add(getpriority(PRIO_PROCESS, 0));
    return text;
}

/// As a Zend extension, tandem.so adds nothing to PHP's modules, and php.ini may load it as a module too.
Strings templateCommand(Strings command) {
    command.push_back("-dzend_extension=" + extensionPath());
    command.push_back(std::string("-d").append(kTemplateSetting));
    if (shortcuts::templatesMayDeferEventTypes()) {
        command.push_back(std::string("-d").append(kEventTypesSetting));
    }
    return command;
}

}  // namespace

Launch Launch::fromHere(Strings command) {
    return {std::move(command), currentEnvironment(), inheritedAttributes()};
}

TemplateLink::TemplateLink(Launch launch) : launch_(std::move(launch)) {
    auto ends = socketPair("open a socket to a template", SOCK_SEQPACKET);
    Descriptor& ours = ends.first;
    const Descriptor& theirs = ends.second;
    const Descriptor output(memfd_create("start-up", MFD_CLOEXEC), "keep a template's output");

    Strings command = templateCommand(launch_.command);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, theirs.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output.get(), STDERR_FILENO);
    pid_t process = 0;
    const int error = posix_spawn(&process, command[0].c_str(), &actions, nullptr, pointersTo(command).data(),
                                  pointersTo(launch_.environment).data());
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        return;
    }
    // A PHP that has not become a template takes this for its script, which is empty, rather than wait for more.
    send(ours.get(), "", 0, MSG_NOSIGNAL);
    TEMP_FAILURE_RETRY(waitpid(process, nullptr, 0));
    // What PHP says while it starts belongs to each test's result.
    if (lseek(output.get(), 0, SEEK_END) == 0) {
        socket_ = std::move(ours);
    }
}

bool TemplateLink::start(const StandardStreams& streams) {
    const int reply = StreamsMessage().send(socket_.get(), streams) ? answer() : -1;
    busy_ = reply == kStarted;
    spent_ = reply == kSpent;
    if (!busy_) {
        socket_ = {};
    }
    return busy_;
}

int TemplateLink::wait() {
    busy_ = false;
    return answer();
}

int TemplateLink::answer() {
    int number = 0;
    return TEMP_FAILURE_RETRY(recv(socket_.get(), &number, sizeof number, 0)) == sizeof number ? number : -1;
}

}  // namespace tandem::warm
