// The last bytes of some output, in bounded memory.
#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace tandem {

class Tail {
public:
    explicit Tail(std::size_t limit) : limit_(limit) {}

    void append(std::string_view bytes) {
        bytes_.append(bytes);
        if (bytes_.size() > 2 * limit_) {
            cut();
        }
    }

    void clear() {
        bytes_.clear();
        cut_ = false;
    }

    /// Hands over what is kept. If its beginning is missing, it starts with "[...]".
    std::string take() {
        if (bytes_.size() > limit_) {
            cut();
        }
        return (std::exchange(cut_, false) ? "[...]" : "") + std::exchange(bytes_, {});
    }

private:
    void cut() {
        std::size_t begin = bytes_.size() - limit_;
        for (int skipped = 0; skipped < 3 && (static_cast<unsigned char>(bytes_[begin]) & 0xc0) == 0x80; ++skipped) {
            ++begin;  // Not in the middle of a UTF-8 character.
        }
        bytes_.erase(0, begin);
        cut_ = true;
    }

    std::size_t limit_;
    std::string bytes_;
    bool cut_ = false;
};

}  // namespace tandem
