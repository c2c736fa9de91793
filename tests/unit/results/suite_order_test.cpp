#include "supervisor/results/suite_order.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "supervisor/results/tail.h"
#include "tests/unit/support/dice.h"
#include "tests/unit/support/files.h"

namespace tandem {
namespace {

TEST(SuiteOrder, AnyOrderOfCompletionGivesSuiteOrderWithinTheMemoryBound) {
    const ScratchFolder folder;
    for (unsigned seed = 0; seed < 100; ++seed) {
        Dice dice(seed);
        const std::size_t bound = dice.roll(0, 3) * 1000;
        Spool spool(folder.path(), bound);
        std::vector<std::size_t> open;
        std::map<std::size_t, std::string> expected;
        for (std::size_t count = dice.roll(1, 20); open.size() < count;) {
            open.push_back(open.size() * 3 + dice.roll(0, 2));
        }
        SuiteOrder order(spool, open);
        std::vector<std::pair<std::size_t, std::string>> released{{open[0], ""}};
        while (!open.empty()) {
            const std::size_t part = open[dice.roll(0, open.size() - 1)];
            Backlog step(spool);
            const std::string payload = dice.bytes(dice.roll(0, dice.oneIn(50) ? 50000 : 200));
            step.append({FrameType::Event, payload});
            step.append({FrameType::StepEnd, {}});
            if (dice.oneIn(8)) {
                step.clear();
            } else {
                putFrame(expected[part], FrameType::Event, payload);
                putFrame(expected[part], FrameType::StepEnd);
            }
            order.backlog(part).splice(step);
            if (dice.oneIn(4)) {
                order.close(part);
                putFrame(expected[part], FrameType::PartEnd);
                std::erase(open, part);
            }
            ASSERT_LE(spool.bytesInMemory(), bound);
            for (std::optional<SuiteOrder::Release> next;
                 (open.empty() || dice.oneIn(2)) && (next = order.release());) {
                (next->part == released.back().first ? released.back() : released.emplace_back(next->part, ""))
                    .second += next->frames;
            }
        }
        ASSERT_TRUE(order.exhausted());
        ASSERT_TRUE(released == decltype(released)(expected.begin(), expected.end())) << "seed " << seed;
        ASSERT_EQ(spool.bytesInMemory(), 0U);
        ASSERT_TRUE(std::filesystem::is_empty(folder.path()));
    }
}

TEST(SuiteOrder, StreamsTheHeadAndHoldsBackTheRest) {
    Spool spool("/nowhere");
    SuiteOrder order(spool, {0, 1});
    order.close(1);
    EXPECT_FALSE(order.release());
    order.backlog(0).append({FrameType::Event, "x"});
    EXPECT_FALSE(order.release().value().endsPart);
    EXPECT_FALSE(order.release());
    order.closeAll();
    EXPECT_TRUE(order.release().value().endsPart);
    EXPECT_EQ(order.release().value().frames.size(), kFrameHeaderSize);
    EXPECT_TRUE(order.exhausted());
}

TEST(Spool, NamesAFolderThatCannotBeWrittenOnlyWhenItIsNeeded) {
    Spool spool("/no/such/folder", 5);
    EXPECT_EQ(spool.store("12345").bytes, "12345");
    EXPECT_THAT(thrownBy([&] { spool.store("6"); }), testing::ContainsRegex("/no/such/folder.*TMPDIR"));
}

TEST(Tail, KeepsTheEndWithoutHalfACharacter) {
    Tail tail(4);
    tail.append("abcd");
    EXPECT_EQ(tail.take(), "abcd");
    tail.append("a long line: é123");
    EXPECT_EQ(tail.take(), "[...]123");
}

}  // namespace
}  // namespace tandem
