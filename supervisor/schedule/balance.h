// Spreads weights over bins.
#pragma once

#include <cstdint>
#include <vector>

namespace tandem {

/// The bin of each of `weights`, which must be falling, so that the fullest bin is close to the least possible.
/// The search is bounded by a count of steps, not by time, so the answer is the same on every machine.
std::vector<std::size_t> balance(const std::vector<std::uint64_t>& weights, std::size_t bins);

}  // namespace tandem
