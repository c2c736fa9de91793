#include "ext/parent/signals.h"

#include <poll.h>
#include <unistd.h>

#include <csignal>
#include <map>

#include "ext/engine/call.h"

namespace tandem {
namespace {

volatile std::sig_atomic_t firstSignal = 0;
volatile std::sig_atomic_t untakenSignal = 0;
std::map<int, struct sigaction> replacedActions;

int stdoutTrouble() {
    pollfd output{STDOUT_FILENO, 0, 0};
    return poll(&output, 1, 0) > 0 ? output.revents : 0;
}

void noteSignal(int number) {
    untakenSignal = number;
    if (firstSignal == 0) {
        firstSignal = number;
    }
}

}  // namespace

void catchFatalSignals() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        // PHP puts a handler of its own in front of every action, and knows what is behind it.
        struct sigaction behind {};
        zend_sigaction(number, nullptr, &behind);
        if (behind.sa_handler == SIG_DFL) {
            struct sigaction action {};
            action.sa_handler = noteSignal;
            action.sa_flags = SA_RESTART;
            sigaction(number, &action, &replacedActions[number]);
        }
    }
}

void releaseFatalSignals() {
    for (const auto& [number, action] : std::exchange(replacedActions, {})) {
        sigaction(number, &action, nullptr);
    }
    if (firstSignal != 0) {
        static_cast<void>(std::signal(firstSignal, SIG_DFL));
        static_cast<void>(std::raise(firstSignal));
    }
}

int takeFatalSignal() {
    const int number = untakenSignal;
    if (number != 0) {
        untakenSignal = 0;
    }
    return number;
}

void waitForSocket(int socket) {
    sigset_t all;
    sigset_t usual;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &usual);
    std::array<pollfd, 2> watched{{{socket, POLLIN, 0}, {stdoutTrouble() != 0 ? -1 : STDOUT_FILENO, 0, 0}}};
    const bool phpHasSignal = zend_atomic_bool_load_ex(&EG(vm_interrupt));
    const bool signalled =
        phpHasSignal || untakenSignal != 0 || ppoll(watched.data(), watched.size(), nullptr, &usual) < 0;
    sigprocmask(SIG_SETMASK, &usual, nullptr);
    if (signalled) {
        // PHP runs its handlers as soon as it runs any code.
        evaluate("");
    }
}

bool stdoutClosed() {
    // One that was never open has no reader to lose.
    return (stdoutTrouble() & (POLLERR | POLLHUP)) != 0;
}

}  // namespace tandem
