// CLOCK_MONOTONIC: the clock of steps and of hrtime(), which all processes of a machine share.
#pragma once

#include <chrono>
#include <cstdint>

namespace tandem {

inline std::uint64_t monotonicNanoseconds() {
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace tandem
