// Divides a suite among shards, the same way on every machine.
#pragma once

#include <vector>

#include "supervisor/protocol/settings.h"
#include "supervisor/schedule/timings.h"

namespace tandem {

/// The numbers of a shard's parts, rising. Which keys it gets depends only on the keys, their test counts, which of
/// them share a unit, and `timings`: not on their order, slices or files.
std::vector<std::size_t> shardParts(const std::vector<Part>& parts, const Timings& timings, ShardChoice shard);

}  // namespace tandem
