// Frames from a socket to the supervisor.
#pragma once

#include <sys/socket.h>

#include <array>
#include <cerrno>

#include "supervisor/protocol/frame.h"

namespace tandem {

class FrameReader {
public:
    enum class Result : std::uint8_t { Bytes, NothingYet, Closed };

    /// Reads once, with the `flags` of recv().
    Result receive(int socket, int flags) {
        static std::array<char, std::size_t{64} << 10> buffer;
        const ssize_t count = recv(socket, buffer.data(), buffer.size(), flags);
        if (count <= 0) {
            return count < 0 && (errno == EAGAIN || errno == EINTR) ? Result::NothingYet : Result::Closed;
        }
        bytesRead_ += count;
        parser_.feed({buffer.data(), static_cast<std::size_t>(count)});
        return Result::Bytes;
    }

    /// The next whole frame, valid until the next receive().
    std::optional<Frame> next() { return parser_.next(); }

    [[nodiscard]] std::uint64_t bytesRead() const { return bytesRead_; }

private:
    FrameParser parser_;
    std::uint64_t bytesRead_ = 0;
};

}  // namespace tandem
