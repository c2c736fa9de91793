// Decides when a further worker may start. Workers that share few CPUs and start together are all ready late. In turn,
// the last is ready no later, and the others have been running tests meanwhile.
#pragma once

#include <cstddef>
#include <vector>

namespace tandem {

/// A start-up that takes longer may be waiting rather than computing, and no longer holds the next one back.
inline constexpr double kHeadStartSeconds = 0.1;

/// The seconds until the next start, or 0. `ages` says how long each worker that is not yet ready has been starting.
double delayOfNextStart(std::vector<double> ages, std::size_t cpus);

}  // namespace tandem
