// Owned file descriptors. All are closed on exec.
#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace tandem {

class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor();

    [[nodiscard]] int get() const { return number_; }
    explicit operator bool() const { return number_ >= 0; }

private:
    int number_ = -1;
};

/// Both ends of a pipe, or of a pair of sockets, where each end does both.
struct Ends {
    Descriptor reading;
    Descriptor writing;
};

Ends openPipe();
Ends openSockets();

/// Throws "`what`: the system's reason", with advice if descriptors have run out.
[[noreturn]] void throwSystemError(const std::string& what, int error);

/// Writes all of `bytes` and waits for room if need be. Returns false, with errno set, if it cannot.
bool writeAll(int descriptor, std::string_view bytes);

}  // namespace tandem
