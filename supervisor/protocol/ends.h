// Pipes and pairs of sockets. All are closed on exec.
#pragma once

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>

#include "supervisor/protocol/descriptor.h"
#include "supervisor/protocol/system_error.h"

namespace tandem {

/// Both ends of a pipe, or of a pair of sockets, where each end does both.
struct Ends {
    Descriptor reading;
    Descriptor writing;
};

inline Ends openPipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        throwSystemError("cannot open a pipe", errno);
    }
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

inline Ends openSockets(const char* purpose, int type = SOCK_STREAM) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, type | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        const int error = errno;
        throwSystemError(std::string("cannot ") + purpose, error);
    }
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

}  // namespace tandem
