#include "supervisor/schedule/shards.h"

#include <gtest/gtest.h>

#include <set>

#include "supervisor/schedule/balance.h"
#include "tests/unit/support/dice.h"

namespace tandem {
namespace {

/// The shard of each key. Fails unless each part is in exactly one shard, and that of its key and unit.
std::map<std::string, unsigned> partitionOf(const std::vector<Part>& parts, const Timings& timings, unsigned count) {
    std::map<std::string, unsigned> keys;
    std::map<std::size_t, unsigned> units;
    std::vector<int> times(parts.size());
    for (unsigned index = 1; index <= count; ++index) {
        for (const std::size_t number : shardParts(parts, timings, {index, count})) {
            ++times[number];
            EXPECT_EQ(keys.try_emplace(parts[number].key, index).first->second, index);
            EXPECT_EQ(units.try_emplace(parts[number].unit, index).first->second, index);
        }
    }
    EXPECT_EQ(times, std::vector<int>(parts.size(), 1));
    return keys;
}

std::uint64_t fullestBin(const std::vector<std::uint64_t>& weights, std::size_t count) {
    std::vector<std::uint64_t> loads(count);
    const std::vector<std::size_t> bins = balance(weights, count);
    for (std::size_t item = 0; item < weights.size(); ++item) {
        loads.at(bins.at(item)) += weights[item];
    }
    return *std::max_element(loads.begin(), loads.end());
}

TEST(Shards, AreDisjointCompleteAndBlindToOrderSlicesAndFiles) {
    for (unsigned seed = 0; seed < 100; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        std::vector<Part> parts;
        Timings timings{{"Gone", {{5, 100}, {}}}};
        for (std::size_t number = dice.roll(0, 14); number > 0; --number) {
            const std::size_t unit = dice.oneIn(4) ? dice.roll(1, 14) : number;
            parts.push_back({"Class" + std::to_string(number), "/here", unit, 0, dice.roll(0, 9)});
            if (dice.oneIn(2)) {
                timings[parts.back().key].largest = {dice.roll(0, 9), static_cast<double>(dice.roll(0, 50)) / 7};
            }
        }
        std::vector<Part> elsewhere;
        for (const Part& part : parts) {
            const std::uint64_t cut = dice.roll(0, part.tests);
            elsewhere.push_back({part.key, "/there", 50 - part.unit, 0, cut});
            elsewhere.push_back({part.key, "/there", 100 + elsewhere.size(), cut, part.tests - cut});
        }
        dice.shuffle(elsewhere);
        const auto count = static_cast<unsigned>(dice.roll(1, 9));
        ASSERT_EQ(partitionOf(elsewhere, timings, count), partitionOf(parts, timings, count));
    }
}

TEST(Shards, SplitSlowClassesEvenlyWhenTimingsAreFresh) {
    std::vector<Part> parts;
    Timings timings;
    for (const char* key : {"A", "B", "C", "D", "E", "F", "G", "H"}) {
        timings[key].largest = {1, parts.size() % 2 == 0 ? 10.0 : 0.1};
        parts.push_back({key, "", parts.size(), 0, 1});
    }
    auto shards = partitionOf(parts, timings, 2);
    EXPECT_EQ(std::multiset({shards["A"], shards["C"], shards["E"], shards["G"]}), std::multiset({1U, 1U, 2U, 2U}));
}

TEST(Shards, MayFarOutnumberTheKeys) {
    const std::vector<Part> parts{{"A", "", 0, 0, 1}};
    EXPECT_EQ(shardParts(parts, {}, {1, 4'000'000'000}).size(), 1U);
    EXPECT_EQ(shardParts(parts, {}, {2, 4'000'000'000}).size(), 0U);
}

TEST(Balance, BeatsLongestFirstWhereThatIsWorst) {
    EXPECT_EQ(fullestBin({7, 7, 6, 6, 5, 5, 4, 4, 4}, 4), 12U);
}

TEST(Balance, ComesWithinFivePercentOfAKnownBest) {
    constexpr std::uint64_t kBest = 100000;
    for (unsigned seed = 0; seed < 60; ++seed) {
        Dice dice(seed);
        const std::size_t count = dice.roll(2, 12);
        const std::size_t mostPieces = dice.roll(2, 6);
        std::vector<std::uint64_t> weights;
        for (std::size_t bin = 0; bin < count; ++bin) {
            std::uint64_t left = kBest;
            for (std::size_t pieces = dice.roll(2, mostPieces); pieces > 1; --pieces) {
                left -= weights.emplace_back(dice.roll(left / pieces / 2, left / pieces * 3 / 2));
            }
            weights.push_back(left);
        }
        std::sort(weights.rbegin(), weights.rend());
        ASSERT_LE(fullestBin(weights, count), kBest + kBest / 20) << "seed " << seed;
    }
}

}  // namespace
}  // namespace tandem
