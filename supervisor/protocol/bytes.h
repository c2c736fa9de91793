// Numbers and strings inside binary payloads.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace tandem {

/// Bytes that do not follow the protocol.
struct ProtocolError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Appends a number, seven bits to a byte.
inline void putNumber(std::string& out, std::uint64_t number) {
    while (number >= 0x80) {
        out.push_back(static_cast<char>(number | 0x80));
        number >>= 7;
    }
    out.push_back(static_cast<char>(number));
}

/// Appends a number so that small negative values stay short.
inline void putSigned(std::string& out, std::int64_t number) {
    putNumber(out, (static_cast<std::uint64_t>(number) << 1) ^ static_cast<std::uint64_t>(number >> 63));
}

inline void putString(std::string& out, std::string_view text) {
    putNumber(out, text.size());
    out.append(text);
}

/// Reads what the put functions wrote. Throws ProtocolError instead of reading past the end.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    [[nodiscard]] bool done() const { return rest_.empty(); }
    [[nodiscard]] std::string_view rest() const { return rest_; }

    std::string_view bytes(std::uint64_t count) {
        if (count > rest_.size()) {
            throw ProtocolError("a frame ends in the middle of a value");
        }
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

    std::uint8_t byte() { return static_cast<std::uint8_t>(bytes(1)[0]); }

    std::uint64_t number() {
        std::uint64_t number = 0;
        for (int shift = 0; shift < 64; shift += 7) {
            const std::uint8_t next = byte();
            number |= static_cast<std::uint64_t>(next & 0x7f) << shift;
            if (next < 0x80) {
                return number;
            }
        }
        throw ProtocolError("a frame holds a number of more than 64 bits");
    }

    std::int64_t signedNumber() {
        const std::uint64_t folded = number();
        return static_cast<std::int64_t>((folded >> 1) ^ (0 - (folded & 1)));
    }

    std::string_view string() { return bytes(number()); }

private:
    std::string_view rest_;
};

}  // namespace tandem
