// File descriptors: ownership and blocking writes.
#pragma once

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace tandem {

/// Where `tandem serve` finds its socket to the parent.
inline constexpr int kParentDescriptor = 3;

class Descriptor {
public:
    Descriptor() = default;
    /// A negative `number` stands for none.
    explicit Descriptor(int number) : number_(number) {}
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
    explicit operator bool() const { return number_ >= 0; }
    [[nodiscard]] int release() { return std::exchange(number_, -1); }

private:
    int number_ = -1;
};

/// Waits for room, even if the descriptor does not block. Returns false, with errno set, if it cannot write.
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
