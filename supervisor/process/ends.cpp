#include "supervisor/process/ends.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include "supervisor/process/system_error.h"

namespace tandem {

Ends openPipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        throwSystemError("cannot open a pipe", errno);
    }
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Ends openSockets() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throwSystemError("cannot open a socket", errno);
    }
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

}  // namespace tandem
