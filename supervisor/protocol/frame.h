// Frames: the envelope of everything that parent, supervisor and workers exchange. See docs/protocol.md.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

#include "supervisor/protocol/bytes.h"

namespace tandem {

/// Recordings store these values, so they never change.
enum class FrameType : std::uint8_t {
    Message = 1,
    PartBegin = 2,
    StepBegin = 3,
    Event = 4,
    Coverage = 5,
    StepEnd = 6,
    Stdout = 7,
    Stderr = 8,
    Crash = 9,
    PartEnd = 10,
};

inline constexpr std::size_t kFrameHeaderSize = 5;
inline constexpr std::size_t kMaxFramePayload = std::size_t{256} << 20;

struct Frame {
    FrameType type;
    std::string_view payload;
};

inline std::array<char, kFrameHeaderSize> frameHeader(FrameType type, std::size_t payloadSize) {
    static_assert(std::endian::native == std::endian::little);
    if (payloadSize > kMaxFramePayload) {
        throw ProtocolError("a frame of " + std::to_string(payloadSize) + " bytes is over the limit of 256 MiB");
    }
    std::array<char, kFrameHeaderSize> header{static_cast<char>(type)};
    const auto size = static_cast<std::uint32_t>(payloadSize);
    std::memcpy(&header[1], &size, sizeof size);
    return header;
}

inline void putFrame(std::string& out, FrameType type, std::string_view payload = {}) {
    const auto header = frameHeader(type, payload.size());
    out.append(header.data(), header.size());
    out.append(payload);
}

/// Cuts a byte stream into frames, however it was chunked.
class FrameParser {
public:
    void feed(std::string_view bytes) {
        buffer_.erase(0, consumed_);
        consumed_ = 0;
        buffer_.append(bytes);
    }

    /// The next whole frame, valid until the next feed(). Throws ProtocolError on a corrupt header.
    std::optional<Frame> next() {
        const std::string_view rest = std::string_view(buffer_).substr(consumed_);
        if (rest.size() < kFrameHeaderSize) {
            return std::nullopt;
        }
        const auto type = static_cast<FrameType>(rest[0]);
        std::uint32_t size = 0;
        std::memcpy(&size, &rest[1], sizeof size);
        if (type < FrameType::Message || type > FrameType::PartEnd || size > kMaxFramePayload) {
            throw ProtocolError("corrupt frame header");
        }
        if (rest.size() - kFrameHeaderSize < size) {
            return std::nullopt;
        }
        consumed_ += kFrameHeaderSize + size;
        return Frame{type, rest.substr(kFrameHeaderSize, size)};
    }

    /// Whether the bytes fed so far end in the middle of a frame, once next() has returned nothing.
    [[nodiscard]] bool midFrame() const { return consumed_ < buffer_.size(); }

private:
    std::string buffer_;
    std::size_t consumed_ = 0;
};

}  // namespace tandem
