#include "supervisor/schedule/scheduler.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <numeric>

#include "tests/unit/support/dice.h"

namespace tandem {
namespace {

/// Plays a run in which each unit takes as long as estimated.
class Rehearsal {
public:
    Rehearsal(const std::vector<Unit>& units, std::size_t slots, bool ordered)
        : units_(&units), scheduler_(units, slots, ordered), running_(slots), offers_(slots) {
        starts.resize(units.size());
        for (dispatch(); !endings_.empty(); dispatch()) {
            const auto ending = endings_.extract(endings_.begin());
            now = ending.key();
            scheduler_.finish(*std::exchange(running_[ending.mapped()], std::nullopt));
            if (const auto offer = std::exchange(offers_[ending.mapped()], std::nullopt)) {
                start(ending.mapped(), *offer);
                ++offersTaken;
            }
        }
        EXPECT_TRUE(scheduler_.allFinished());
    }

    double now = 0;
    std::vector<std::size_t> order;
    std::vector<double> starts;
    std::size_t offersTaken = 0;

private:
    void start(std::size_t slot, std::size_t unit) {
        std::replace(offers_.begin(), offers_.end(), std::optional(unit), std::optional<std::size_t>());
        scheduler_.start(unit);
        running_[slot] = unit;
        order.push_back(unit);
        starts[unit] = now;
        endings_.emplace(now + (*units_)[unit].seconds, slot);
    }

    void dispatch() {
        for (std::size_t slot = 0; slot < running_.size(); ++slot) {
            if (const auto unit = scheduler_.best(); unit && !running_[slot]) {
                start(slot, *unit);
            }
        }
        for (std::size_t slot = 0; slot < running_.size(); ++slot) {
            if (offers_[slot] && scheduler_.stale(*offers_[slot])) {
                scheduler_.withdraw(*std::exchange(offers_[slot], std::nullopt));
            } else if (running_[slot] && !offers_[slot]) {
                offers_[slot] = scheduler_.offer(*running_[slot]);
            }
        }
    }

    const std::vector<Unit>* units_;
    Scheduler scheduler_;
    std::vector<std::optional<std::size_t>> running_;
    std::vector<std::optional<std::size_t>> offers_;
    std::multimap<double, std::size_t> endings_;
};

std::vector<Unit> equalUnits(std::size_t count, double seconds) {
    return std::vector<Unit>(count, Unit{{}, seconds, {}, false});
}

TEST(Scheduler, StartsALongUnitFirst) {
    std::vector<Unit> units = equalUnits(9, 0.5);
    units.back().seconds = 4;
    const Rehearsal run(units, 2, false);
    EXPECT_EQ(run.order.front(), 8U);
    EXPECT_EQ(run.now, 4);
}

TEST(Scheduler, KeepsSuiteOrderAndOffersWhileUnitsAreSmall) {
    Dice dice(1);
    std::vector<Unit> units = equalUnits(20000, 0);
    for (Unit& unit : units) {
        unit.seconds = static_cast<double>(dice.roll(1, 20));
    }
    const Rehearsal run(units, 4, false);
    for (std::size_t rank = 0; rank < 19900; ++rank) {
        ASSERT_NEAR(run.order[rank], rank, 20);
    }
    EXPECT_GT(run.offersTaken, 19000U);
}

TEST(Scheduler, IgnoresLengthAndOffersNothingWhenOrdered) {
    std::vector<Unit> units = equalUnits(50, 1);
    units[20].exclusive = true;
    units[49].seconds = 100;
    const Rehearsal run(units, 3, true);
    EXPECT_TRUE(std::is_sorted(run.order.begin(), run.order.end()));
    EXPECT_EQ(run.offersTaken, 0U);
}

TEST(Scheduler, StartsALongChainEarlyAndWorksAroundIt) {
    std::vector<Unit> units = equalUnits(80, 1);
    for (std::size_t unit = 60; unit < 80; ++unit) {
        units[unit].locks = {"mail"};
    }
    EXPECT_EQ(Rehearsal(units, 4, false).now, 20);
}

TEST(Scheduler, DoesNotLetSingleLocksStarveAUnitThatNeedsBoth) {
    std::vector<Unit> units = equalUnits(40, 1);
    for (std::size_t unit = 0; unit < units.size(); ++unit) {
        units[unit].locks = {unit % 2 == 0 ? "a" : "b"};
    }
    units[1].seconds = 1.5;
    units[2].locks = {"a", "b"};
    EXPECT_EQ(Rehearsal(units, 2, false).starts[2], 1.5);
}

TEST(Scheduler, RunsEachUnitOnceAndNeverOverlapsRivals) {
    for (unsigned seed = 0; seed < 300; ++seed) {
        Dice dice(seed);
        std::vector<Unit> units(dice.roll(0, 60));
        for (Unit& unit : units) {
            unit.seconds = static_cast<double>(dice.roll(1, dice.oneIn(8) ? 100 : 5));
            unit.exclusive = dice.oneIn(20);
            while (dice.oneIn(4)) {
                unit.locks.insert(std::to_string(dice.roll(1, 3)));
            }
        }
        Rehearsal run(units, dice.roll(1, 6), dice.oneIn(3));
        std::sort(run.order.begin(), run.order.end());
        for (std::size_t one = 0; one < units.size(); ++one) {
            ASSERT_EQ(run.order.at(one), one) << "seed " << seed;
            for (std::size_t other = 0; other < one; ++other) {
                const auto shared = [&](const std::string& lock) { return units[other].locks.contains(lock); };
                const bool rivals = units[one].exclusive || units[other].exclusive ||
                                    std::any_of(units[one].locks.begin(), units[one].locks.end(), shared);
                const bool overlap = run.starts[one] < run.starts[other] + units[other].seconds &&
                                     run.starts[other] < run.starts[one] + units[one].seconds;
                ASSERT_FALSE(rivals && overlap) << "seed " << seed;
            }
        }
    }
}

TEST(Scheduler, ComesWithinATenthOfTheBestSchedule) {
    for (unsigned seed = 0; seed < 100; ++seed) {
        Dice dice(seed);
        const std::size_t slots = dice.roll(2, 32);
        std::vector<Unit> units(dice.roll(5, 20) * slots);
        double total = 0;
        double longest = 0;
        for (Unit& unit : units) {
            total += unit.seconds = static_cast<double>(dice.roll(1, dice.oneIn(6) ? 1000 : 100));
            longest = std::max(longest, unit.seconds);
        }
        const double best = std::max(longest, total / static_cast<double>(slots));
        ASSERT_LE(Rehearsal(units, slots, false).now, 1.1 * best) << "seed " << seed;
    }
}

TEST(Units, GatherTheLocksAndTimesOfTheirChosenParts) {
    const std::vector<Part> parts{
        {.unit = 0, .locks = {"a"}}, {.unit = 1}, {.unit = 0, .locks = {"b"}, .exclusive = true}};
    const std::vector<Unit> units = gatherUnits(parts, {0, 2}, {1, 2, 4});
    ASSERT_EQ(units.size(), 1U);
    EXPECT_THAT(units[0].parts, testing::ElementsAre(0, 2));
    EXPECT_THAT(units[0].locks, testing::ElementsAre("a", "b"));
    EXPECT_EQ(units[0].seconds, 5);
    EXPECT_TRUE(units[0].exclusive);
}

}  // namespace
}  // namespace tandem
