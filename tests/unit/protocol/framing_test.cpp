#include <gtest/gtest.h>

#include <memory>

#include "supervisor/protocol/message.h"
#include "supervisor/protocol/ring.h"
#include "supervisor/protocol/step.h"
#include "tests/unit/support/dice.h"

namespace tandem {
namespace {

TEST(Framing, AnyChunkingGivesTheSameFrames) {
    for (unsigned seed = 0; seed < 200; ++seed) {
        Dice dice(seed);
        std::vector<std::pair<FrameType, std::string>> sent;
        std::string stream;
        for (std::size_t count = dice.roll(0, 30); count > 0; --count) {
            sent.emplace_back(static_cast<FrameType>(dice.roll(1, 10)), dice.bytes(dice.roll(0, 300)));
            putFrame(stream, sent.back().first, sent.back().second);
        }
        FrameParser parser;
        decltype(sent) received;
        for (std::size_t offset = 0, size = 0; offset < stream.size(); offset += size) {
            size = dice.roll(0, dice.oneIn(2) ? 6 : 700);
            parser.feed(stream.substr(offset, size));
            while (const auto frame = parser.next()) {
                received.emplace_back(frame->type, frame->payload);
            }
        }
        ASSERT_EQ(received, sent) << "seed " << seed;
        ASSERT_FALSE(parser.midFrame());
    }
}

TEST(Framing, RefusesAnUnknownTypeAndAnOversizedFrame) {
    for (const std::string_view header :
         {std::string_view("\0\0\0\0\0", 5), {"\x0b\0\0\0\0", 5}, {"\4\1\0\0\x10", 5}}) {
        FrameParser parser;
        parser.feed(header);
        EXPECT_THROW(parser.next(), ProtocolError);
    }
    EXPECT_THROW(frameHeader(FrameType::Event, kMaxFramePayload + 1), ProtocolError);
}

TEST(Framing, NumbersSurviveAndCutOnesAreRefused) {
    for (const std::int64_t number : {0L, 1L, -1L, 127L, 128L, INT64_MAX, INT64_MIN}) {
        std::string bytes;
        putSigned(bytes, number);
        EXPECT_EQ(ByteReader(bytes).signedNumber(), number);
        bytes.pop_back();
        EXPECT_THROW(ByteReader(bytes).signedNumber(), ProtocolError);
    }
}

TEST(Framing, StepsSurvive) {
    std::string bytes;
    StepBegin{StepKind::Test, 300, 1234567890123, "A::b#\xff"}.put(bytes);
    const StepBegin begin = StepBegin::parse(bytes);
    EXPECT_EQ(std::tie(begin.kind, begin.position, begin.nanoseconds, begin.name),
              std::make_tuple(StepKind::Test, 300U, 1234567890123U, "A::b#\xff"));
    bytes[0] = 9;
    EXPECT_THROW(StepBegin::parse(bytes), ProtocolError);

    bytes.clear();
    StepEnd{false, true, 7}.put(bytes);
    const StepEnd end = StepEnd::parse(bytes);
    EXPECT_EQ(std::tie(end.failed, end.endsClass, end.nanoseconds), std::make_tuple(false, true, 7U));
}

TEST(Framing, AMessageMustBeAnObject) {
    EXPECT_THROW(parseMessage("\x01"), ProtocolError);
    EXPECT_THROW(parseMessage("\x81"), ProtocolError);
}

TEST(Ring, CarriesAnyStreamAcrossItsEnd) {
    Dice dice(1);
    const auto ring = std::make_unique<Ring>();
    const std::string sent = dice.bytes(5 * Ring::kCapacity);
    std::string received;
    for (std::size_t offset = 0; received.size() < sent.size();) {
        const std::string_view piece = std::string_view(sent).substr(offset, dice.roll(0, Ring::kCapacity / 2));
        offset += piece.size() - ring->write(piece).size();
        if (dice.oneIn(4)) {
            ring->drain([&](std::string_view bytes) { received += bytes; });
        }
    }
    EXPECT_TRUE(received == sent);
}

TEST(Ring, RefusesCountersThatCannotBe) {
    const auto ring = std::make_unique<Ring>();
    ring->written = Ring::kCapacity + 1;
    EXPECT_THROW(ring->drain([](std::string_view) {}), ProtocolError);
}

TEST(Ring, GivesAnOfferToOneTaker) {
    const auto ring = std::make_unique<Ring>();
    ring->offer = 2;
    EXPECT_FALSE(ring->takeOffer(1));
    EXPECT_TRUE(ring->takeOffer(2));
    EXPECT_FALSE(ring->takeOffer(2));
}

}  // namespace
}  // namespace tandem
