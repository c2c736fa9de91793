#include "supervisor/schedule/shards.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "supervisor/schedule/balance.h"

namespace tandem {
namespace {

/// Sets of keys, each known by its least member.
class KeyGroups {
public:
    explicit KeyGroups(std::size_t count) : leaders_(count) { std::iota(leaders_.begin(), leaders_.end(), 0); }

    std::size_t leader(std::size_t key) {
        while (leaders_[key] != key) {
            key = leaders_[key] = leaders_[leaders_[key]];
        }
        return key;
    }

    void join(std::size_t one, std::size_t other) {
        one = leader(one);
        other = leader(other);
        leaders_[std::max(one, other)] = std::min(one, other);
    }

private:
    std::vector<std::size_t> leaders_;
};

}  // namespace

std::vector<std::size_t> shardParts(const std::vector<Part>& parts, const Timings& timings, ShardChoice shard) {
    // Keys are numbered in the order of their names, and weights are whole numbers, so that no order leaks in.
    const auto estimates = estimateKeys(parts, timings);
    std::unordered_map<std::string_view, std::size_t> keys;
    for (const auto& [key, estimate] : estimates) {
        keys.emplace(key, keys.size());
    }
    KeyGroups groups(keys.size());
    std::unordered_map<std::size_t, std::size_t> firstKeys;
    for (const Part& part : parts) {
        groups.join(keys.at(part.key), firstKeys.try_emplace(part.unit, keys.at(part.key)).first->second);
    }
    std::map<std::size_t, std::uint64_t> microseconds;
    for (const auto& [key, estimate] : estimates) {
        microseconds[groups.leader(keys.at(key))] += std::llround(std::clamp(estimate.seconds * 1e6, 1.0, 1e12));
    }

    std::vector<std::pair<std::size_t, std::uint64_t>> heaviest(microseconds.begin(), microseconds.end());
    std::stable_sort(heaviest.begin(), heaviest.end(), [](auto one, auto other) { return one.second > other.second; });
    std::vector<std::uint64_t> weights(heaviest.size());
    std::transform(heaviest.begin(), heaviest.end(), weights.begin(), [](auto group) { return group.second; });
    const std::vector<std::size_t> bins = balance(weights, shard.count);

    std::vector<bool> ours(keys.size());
    for (std::size_t rank = 0; rank < bins.size(); ++rank) {
        ours[heaviest[rank].first] = bins[rank] + 1 == shard.index;
    }
    std::vector<std::size_t> chosen;
    for (std::size_t number = 0; number < parts.size(); ++number) {
        if (ours[groups.leader(keys.at(parts[number].key))]) {
            chosen.push_back(number);
        }
    }
    return chosen;
}

}  // namespace tandem
