#include "ext/parent/link.h"

#include <fcntl.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>
#include <filesystem>

#include "ext/engine/ini.h"
#include "ext/engine/process.h"
#include "ext/parent/own_children.h"
#include "ext/shortcuts/shortcuts.h"
#include "supervisor/protocol/pointers.h"
#include "supervisor/protocol/termination.h"

namespace tandem {
namespace {

/// The binary that launched this PHP, or else the one beside the extension.
std::string supervisorPath() {
    if (std::string launcher = launcherPath(); !launcher.empty()) {
        return launcher;
    }
    return std::filesystem::path(extensionPath()).replace_filename("tandem");
}

/// Under nohup, PHP has a handler of its own in front of the ignored SIGHUP, so a child does not inherit the ignoring.
sigset_t supervisorSignalMask() {
    sigset_t mask;
    sigprocmask(SIG_BLOCK, nullptr, &mask);
    struct sigaction behind {};
    zend_sigaction(SIGHUP, nullptr, &behind);
    if (behind.sa_handler == SIG_IGN) {
        sigaddset(&mask, SIGHUP);
    }
    return mask;
}

pid_t spawnSupervisor(int socket) {
    Strings command{supervisorPath(), "serve"};
    Strings environment = currentEnvironment();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, kParentDescriptor);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    const sigset_t mask = supervisorSignalMask();
    posix_spawnattr_setsigmask(&attributes, &mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    pid_t process = 0;
    const int error = posix_spawn(&process, command[0].c_str(), &actions, &attributes, pointersTo(command).data(),
                                  pointersTo(environment).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw std::runtime_error("cannot start the supervisor " + command[0] + ": " +
                                 std::generic_category().message(error) + ". It belongs beside tandem.so.");
    }
    return process;
}

}  // namespace

ParentLink::ParentLink() {
    auto ends = socketPair("open a socket to the supervisor");
    socket_ = std::move(ends.first);
    supervisor_ = spawnSupervisor(ends.second.get());
    hideChild(supervisor_);
    // A bootstrap's forked child must not keep the run alive, nor end it.
    static ParentLink* link = this;
    pthread_atfork(nullptr, nullptr, [] {
        link->socket_ = {};
        link->supervisor_ = 0;
    });
}

void ParentLink::flush() {
    // A supervisor that has gone may have said why, so the next read reports it.
    writeAll(socket_.get(), outgoing_);
    outgoing_.clear();
}

Frame ParentLink::receive(const std::function<void(int)>& wait) {
    while (true) {
        if (const auto frame = reader_.next()) {
            return *frame;
        }
        const FrameReader::Result result = reader_.receive(socket_.get(), MSG_DONTWAIT);
        if (result == FrameReader::Result::Closed) {
            reportDeath();
        }
        if (result == FrameReader::Result::NothingYet) {
            flushPrinters();
            if (onTerminal_) {
                queue({{"type", "waiting"}, {"bytes", reader_.bytesRead()}});
            }
            flush();
            wait(socket_.get());
        }
    }
}

void ParentLink::reportDeath() {
    flushPrinters();
    const int status = awaitChild(std::exchange(supervisor_, 0));
    const Termination end{WEXITSTATUS(status), WIFSIGNALED(status) ? WTERMSIG(status) : 0};
    throw std::runtime_error("the supervisor " + end.describe() +
                             " before the run had ended, so the report is incomplete");
}

void ParentLink::close() {
    socket_ = {};
    awaitChild(std::exchange(supervisor_, 0));
}

}  // namespace tandem
