#include "supervisor/bisect/scene.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "supervisor/protocol/settings.h"

namespace tandem {
namespace {

using testing::ElementsAre;

/// Class B is in two slices. Worker 1 ran D, B, B and then C, in which two tests failed.
History historyWithFailures() {
    return {
        .parts = {{"A"}, {"B"}, {"B"}, {"App\\C"}, {"D"}, {"Other\\C"}, {"F"}},
        .workers = {{1, {{0, 0, 2.5}, {5, 2.5, 3.5}, {6, 5, 6}}}, {2, {{4, 0, 1}, {1, 1, 2}, {2, 2, 3}, {3, 3, 4}}}},
        .failures = {
            {"App\\C::testOne#a b", 3, 1}, {"App\\C::testTwo", 3, 1}, {"Other\\C::testTwo", 5, 0}, {"F", 6, 0}}};
}

TEST(Scene, ListsEachClassOnce) {
    const Scene scene = findScene(historyWithFailures(), "App\\C::testTwo");
    EXPECT_EQ(scene.slot, 2);
    EXPECT_EQ(scene.ownClass, 3);
    EXPECT_FALSE(scene.split);
    EXPECT_THAT(scene.onWorker, ElementsAre(4, 1));
    EXPECT_THAT(scene.inSuite, ElementsAre(0, 1));
    EXPECT_THAT(scene.concurrent, ElementsAre(5));
}

TEST(Scene, TakesTheUsualSpellingsOfATest) {
    const auto found = [](const char* query) { return findScene(historyWithFailures(), query).test.text(); };
    EXPECT_EQ(found("\\App\\C::testOne"), "App\\C::testOne");
    EXPECT_EQ(found("C::testOne"), "App\\C::testOne");
    EXPECT_EQ(found("testOne"), "App\\C::testOne");
    EXPECT_EQ(found("App\\C"), "App\\C::testOne");
    EXPECT_EQ(found("C::testOne with data set \"a b\""), "App\\C::testOne#a b");
    EXPECT_EQ(found("C::testOne@a b"), "App\\C::testOne#a b");
    EXPECT_EQ(found("F::testThatNeverStarted"), "F");
}

TEST(Scene, RefusesATestThatIsUnknownOrAmbiguousOrPassed) {
    for (const char* query : {"Nothing", "C::testTwo", "C", "App\\C::test", "App\\C::testOne#other", "A", ""}) {
        EXPECT_THROW(findScene(historyWithFailures(), query), UsageError) << query;
    }
    EXPECT_THROW(findScene({}, "A"), UsageError);
}

}  // namespace
}  // namespace tandem
