// The run's time: seconds since it began, not counting pauses.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>
#include "supervisor/protocol/monotonic.h"

namespace tandem {

class Clock {
public:
    [[nodiscard]] double now() const { return at(monotonicNanoseconds()); }

    [[nodiscard]] double at(std::uint64_t nanoseconds) const {
        std::uint64_t elapsed = std::max(nanoseconds, origin_) - origin_;
        for (const Pause& pause : pauses_) {
            elapsed -= std::clamp(nanoseconds, pause.begin, pause.end) - pause.begin;
        }
        return static_cast<double>(elapsed) / 1e9;
    }

    /// Leaves out the time from `nanoseconds` until now.
    void skipSince(std::uint64_t nanoseconds) { pauses_.push_back({nanoseconds, monotonicNanoseconds()}); }

private:
    struct Pause {
        std::uint64_t begin;
        std::uint64_t end;
    };

    std::uint64_t origin_ = monotonicNanoseconds();
    std::vector<Pause> pauses_;
};

}  // namespace tandem
