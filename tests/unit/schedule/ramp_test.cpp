#include "supervisor/schedule/ramp.h"

#include <gtest/gtest.h>

namespace tandem {
namespace {

TEST(Ramp, StartsAWorkerForEachCpuAtOnce) {
    EXPECT_EQ(delayOfNextStart({}, 1), 0);
    EXPECT_EQ(delayOfNextStart({0, 0, 0}, 4), 0);
}

TEST(Ramp, WaitsUntilFewerWorkersThanCpusHaveTheirHeadStart) {
    EXPECT_DOUBLE_EQ(delayOfNextStart({0, 0}, 2), kHeadStartSeconds);
    EXPECT_DOUBLE_EQ(delayOfNextStart({5, 0.04, 0.01}, 2), kHeadStartSeconds - 0.04);
}

TEST(Ramp, IsNotHeldUpBySlowStarts) {
    EXPECT_EQ(delayOfNextStart({3, kHeadStartSeconds, 0, 2}, 2), 0);
}

}  // namespace
}  // namespace tandem
