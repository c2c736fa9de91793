// File descriptors: ownership and blocking writes.
#pragma once

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace tandem {

class Descriptor {
public:
    Descriptor() = default;
    /// Takes the result of a system call, and throws if that failed.
    Descriptor(int number, const char* purpose) : number_(number) {
        if (number < 0) {
            throw std::system_error(errno, std::generic_category(), std::string("cannot ") + purpose);
        }
    }
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (number_ >= 0) {
            close(number_);
        }
    }

    [[nodiscard]] int get() const { return number_; }
    [[nodiscard]] int release() { return std::exchange(number_, -1); }

private:
    int number_ = -1;
};

/// A copy of a descriptor above the low numbers, which a test may close or redirect.
inline Descriptor outOfTheWay(int number, const char* purpose) {
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    return {fcntl(number, F_DUPFD_CLOEXEC, static_cast<int>(std::min<rlim_t>(limit.rlim_cur / 2, 200))), purpose};
}

inline std::pair<Descriptor, Descriptor> socketPair(const char* purpose) {
    std::array<int, 2> ends{-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
    return {Descriptor(ends[0], purpose), Descriptor(ends[1], purpose)};
}

/// Returns false if the other end is gone.
inline bool writeAll(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(descriptor, bytes.data(), bytes.size());
        if (count >= 0) {
            bytes.remove_prefix(count);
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
