#include "supervisor/process/descriptor.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <poll.h>
#include <array>
#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace tandem {

Descriptor::~Descriptor() {
    if (number_ >= 0) {
        close(number_);
    }
}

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

void throwSystemError(const std::string& what, int error) {
    const bool exhausted = error == EMFILE || error == ENFILE;
    throw std::runtime_error(what + ": " + std::generic_category().message(error) +
                             (exhausted ? ". Use fewer workers, or allow more descriptors with `ulimit -n`" : ""));
}

bool writeAll(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(descriptor, bytes.data(), bytes.size());
        if (count >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(count));
        } else if (errno == EAGAIN) {
            pollfd writable{descriptor, POLLOUT, 0};
            poll(&writable, 1, -1);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

}  // namespace tandem
