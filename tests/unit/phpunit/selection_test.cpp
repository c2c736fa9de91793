#include "ext/phpunit/selection.h"

#include <gtest/gtest.h>

#include "supervisor/protocol/bytes.h"
#include "tests/unit/support/selections.h"

namespace tandem {
namespace {

Selection selectionFrom(std::string_view bytes) {
    return Selection::fromBytes({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
}

class Selections : public testing::Test {
protected:
    Selection sample{"A", 2, {{"one", 3, 300, 5, true, {{2, "c", 6}, {0, "a", 7}}}, {"two", 0, 0, 0, false, {{}}}}};
};

// Recordings hold these bytes and this digest, so a later release must agree on both.
TEST_F(Selections, OfVersionOneStayReadable) {
    using namespace std::string_view_literals;
    constexpr std::string_view kBytes =
        "\1A\2"
        "\3one\3\254\2\5\1\2"
        "\2\1c\6"
        "\0\1a\7"
        "\3two\0\0\0\0\1"
        "\0\0\0"sv;
    EXPECT_EQ(sample.toBytes(), kBytes);
    EXPECT_EQ(selectionFrom(kBytes).toBytes(), kBytes);
    EXPECT_EQ(sample.digest(), 0xa37fe3027671ac93U);
}

TEST_F(Selections, AreRefusedWhenCutInsideAMethod) {
    sample.methods.pop_back();
    const std::string bytes = sample.toBytes();
    for (std::size_t size = sample.slice(0, 0).toBytes().size() + 1; size < bytes.size(); ++size) {
        EXPECT_THROW(selectionFrom(bytes.substr(0, size)), ProtocolError) << size;
    }
}

TEST_F(Selections, AreSlicedByPositionInTheClass) {
    EXPECT_EQ(outlineOf(sample.slice(0, 99)), "A@2 one#2,0 two#0");
    EXPECT_EQ(outlineOf(sample.slice(2, 3)), "A@2 one#2");
    EXPECT_EQ(outlineOf(sample.slice(3, 5)), "A@3 one#0 two#0");
    EXPECT_EQ(outlineOf(sample.slice(4, 5)), "A@4 two#0");
    EXPECT_EQ(outlineOf(sample.slice(3, 3)), "A@3");
    EXPECT_EQ(outlineOf(sample.slice(5, 99)), "A@5");
}

TEST_F(Selections, HaveADigestThatIsBlindToOrderAndDataSetNames) {
    const std::uint64_t digest = sample.digest();
    std::ranges::reverse(sample.methods[0].tests);
    sample.methods[0].tests[0].name = "renamed";
    std::ranges::reverse(sample.methods);
    EXPECT_EQ(sample.digest(), digest);
}

TEST_F(Selections, HaveADigestThatTellsOtherTests) {
    Selection otherSet = sample;
    otherSet.methods[0].tests[0].index = 1;
    EXPECT_NE(otherSet.digest(), sample.digest());
    Selection otherMethod = sample;
    otherMethod.methods[1].name = "three";
    EXPECT_NE(otherMethod.digest(), sample.digest());
}

TEST_F(Selections, ComeBackWholeFromTheBytesOfTheirSlices) {
    for (unsigned seed = 0; seed < 200; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Selection whole = randomSelection(dice, dice.bytes(dice.roll(0, 200)));
        whole.first = dice.roll(0, 200);
        whole.methods[0].isProducer = dice.oneIn(2);
        Selection joined{whole.key, whole.first, {}};
        std::uint64_t digest = 0;
        for (std::uint64_t from = whole.first, end = from + whole.size(); from < end;) {
            const std::uint64_t to = dice.roll(from, end);
            const Selection slice = selectionFrom(whole.slice(from, to).toBytes());
            ASSERT_EQ(slice.first, from);
            ASSERT_EQ(slice.size(), to - from);
            digest += slice.digest();
            joined.append(slice);
            from = to;
        }
        ASSERT_EQ(joined.toBytes(), whole.toBytes());
        ASSERT_EQ(digest, whole.digest());
    }
}

}  // namespace
}  // namespace tandem
