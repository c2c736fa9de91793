// How a process ended, in words.
#pragma once

#include <csignal>
#include <map>
#include <string>

namespace tandem {

/// Such as "signal 11 (SIGSEGV)".
inline std::string describeSignal(int signal) {
    static const std::map<int, std::string> names{
        {SIGHUP, "HUP"},   {SIGINT, "INT"},   {SIGQUIT, "QUIT"}, {SIGILL, "ILL"},   {SIGTRAP, "TRAP"},
        {SIGABRT, "ABRT"}, {SIGBUS, "BUS"},   {SIGFPE, "FPE"},   {SIGKILL, "KILL"}, {SIGUSR1, "USR1"},
        {SIGSEGV, "SEGV"}, {SIGUSR2, "USR2"}, {SIGPIPE, "PIPE"}, {SIGALRM, "ALRM"}, {SIGTERM, "TERM"},
        {SIGXCPU, "XCPU"}, {SIGXFSZ, "XFSZ"}, {SIGPROF, "PROF"}, {SIGSYS, "SYS"}};
    const auto name = names.find(signal);
    return "signal " + std::to_string(signal) + (name == names.end() ? "" : " (SIG" + name->second + ")");
}

struct Termination {
    int status = 0;
    int signal = 0;  ///< 0 unless a signal killed it.

    [[nodiscard]] bool clean() const { return status == 0 && signal == 0; }

    /// Such as "was killed by signal 11 (SIGSEGV)".
    [[nodiscard]] std::string describe() const {
        return signal != 0 ? "was killed by " + describeSignal(signal) : "exited with status " + std::to_string(status);
    }
};

}  // namespace tandem
