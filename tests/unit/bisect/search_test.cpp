#include "supervisor/bisect/search.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

namespace tandem {
namespace {

using testing::ElementsAre;

ClassList firstClasses(std::size_t count) {
    ClassList classes(count);
    std::iota(classes.begin(), classes.end(), 0);
    return classes;
}

bool ranAll(const ClassList& trial, const ClassList& classes) {
    return std::ranges::all_of(classes, [&](std::size_t one) { return std::ranges::count(trial, one) > 0; });
}

/// A suite in which the test fails when `fails` says so, given the trial and how many run at that time.
Search searchWhere(std::size_t width, const std::function<bool(const ClassList&, std::size_t)>& fails) {
    return {[=](const std::vector<ClassList>& trials) {
                EXPECT_LE(trials.size(), width);
                std::vector<TrialResult> results;
                results.reserve(trials.size());
                for (const ClassList& trial : trials) {
                    results.push_back(fails(trial, trials.size()) ? TrialResult::Failed : TrialResult::Passed);
                }
                return results;
            },
            width};
}

Search searchPollutedBy(std::size_t width, const ClassList& polluters) {
    return searchWhere(width, [=](const ClassList& trial, std::size_t) { return ranAll(trial, polluters); });
}

TEST(Search, FindsAnyPolluterAmong200InLogarithmicRounds) {
    for (const auto& [width, mostRounds] : {std::pair{1U, 8U}, {2U, 5U}, {16U, 2U}}) {
        for (std::size_t polluter = 0; polluter < 200; ++polluter) {
            Search search = searchPollutedBy(width, {polluter});
            const Diagnosis diagnosis = search.explain(firstClasses(200), {});
            EXPECT_EQ(diagnosis.kind, Diagnosis::Kind::Polluted);
            EXPECT_THAT(diagnosis.culprits, ElementsAre(polluter));
            EXPECT_LE(search.rounds(), mostRounds);
        }
    }
}

TEST(Search, FindsAnySetThatFailsOnlyTogether) {
    std::mt19937 random(1);
    for (int repeat = 0; repeat < 200; ++repeat) {
        ClassList onWorker = firstClasses(200);
        std::shuffle(onWorker.begin(), onWorker.end(), random);
        ClassList polluters;
        std::sample(onWorker.begin(), onWorker.end(), std::back_inserter(polluters), 2 + repeat % 3, random);
        Search search = searchPollutedBy(2, polluters);
        const Diagnosis diagnosis = search.explain(onWorker, {});
        EXPECT_EQ(diagnosis.culprits, polluters);
        EXPECT_EQ(diagnosis.trial, polluters);
        EXPECT_LE(search.rounds(), 5 * polluters.size());
    }
}

TEST(Search, IsNotMisledByAClassThatCleansUp) {
    Search search = searchWhere(2, [](const ClassList& trial, std::size_t) {
        return ranAll(trial, {40}) || (ranAll(trial, {10}) && !ranAll(trial, {20}));
    });
    EXPECT_THAT(search.explain(firstClasses(50), {}).culprits, ElementsAre(40));
}

TEST(Search, FindsThePolluterThoughTrialsDisturbEachOther) {
    Search search =
        searchWhere(4, [](const ClassList& trial, std::size_t atOnce) { return atOnce > 1 || ranAll(trial, {7}); });
    EXPECT_THAT(search.explain(firstClasses(50), {}).culprits, ElementsAre(7));
}

TEST(Search, FindsTheNeededClassThoughTrialsDisturbEachOther) {
    Search search =
        searchWhere(4, [](const ClassList& trial, std::size_t atOnce) { return atOnce > 1 || !ranAll(trial, {7}); });
    const Diagnosis diagnosis = search.explain({}, firstClasses(20));
    EXPECT_EQ(diagnosis.kind, Diagnosis::Kind::NeedsPredecessor);
    EXPECT_THAT(diagnosis.culprits, ElementsAre(7));
}

TEST(Search, FindsThePolluterOfATestThatHadWhatItNeeds) {
    Search search =
        searchWhere(2, [](const ClassList& trial, std::size_t) { return !ranAll(trial, {3}) || ranAll(trial, {30}); });
    const Diagnosis diagnosis = search.explain({29, 30, 31, 3}, firstClasses(10));
    EXPECT_EQ(diagnosis.kind, Diagnosis::Kind::Polluted);
    EXPECT_THAT(diagnosis.culprits, ElementsAre(30));
    EXPECT_THAT(diagnosis.trial, ElementsAre(30, 3));
}

TEST(Search, TellsATestThatAlwaysFailsFromOneThatNeverDoes) {
    EXPECT_EQ(searchPollutedBy(2, {}).explain({1}, {0, 1}).kind, Diagnosis::Kind::FailsAlone);
    EXPECT_EQ(searchPollutedBy(2, {9}).explain({1}, {0, 1}).kind, Diagnosis::Kind::NotReproduced);
    EXPECT_EQ(searchPollutedBy(2, {9}).explain({}, {}).kind, Diagnosis::Kind::NotReproduced);
}

TEST(Search, BlamesNoClassWhenLeftoversOutliveTheTrials) {
    bool dirty = false;
    Search search =
        searchWhere(2, [&](const ClassList& trial, std::size_t) { return dirty = dirty || ranAll(trial, {5}); });
    EXPECT_EQ(search.explain(firstClasses(20), {}).kind, Diagnosis::Kind::Unstable);
}

TEST(Search, DrawsNoConclusionFromATrialThatDidNotReachTheTest) {
    Search search(
        [](const std::vector<ClassList>& trials) {
            return std::vector{trials.front().empty() ? TrialResult::Passed : TrialResult::NotRun};
        },
        2);
    EXPECT_EQ(search.explain({1, 2}, {}).kind, Diagnosis::Kind::NotRun);
}

}  // namespace
}  // namespace tandem
