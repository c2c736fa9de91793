#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "supervisor/results/status.h"
#include "supervisor/results/text.h"
#include "supervisor/results/trace.h"
#include "tests/unit/support/files.h"

namespace tandem {
namespace {

Status busyStatus() {
    return {7, 20, 1, "A::fails", 42, {{1, "B::quick", 0.5}, {2, "Some\\Long\\Name::slow", 61}, {3, "C::third", 0.25}}};
}

TEST(StatusLines, ShowCountsFailuresAndTheLongestActivityFirst) {
    EXPECT_THAT(statusLines(busyStatus(), {}),
                testing::ElementsAre("tandem: 7/20 tests, 1 failed, about 42 s left", "  failed: A::fails",
                                     "  [2] 1 min 1 s  Some\\Long\\Name::slow", "  [1] 0.50 s  B::quick",
                                     "  [3] 0.25 s  C::third"));
}

TEST(StatusLines, FitASmallScreen) {
    EXPECT_THAT(statusLines(busyStatus(), {28, 12}),
                testing::ElementsAre("tandem: 7/20 tests, 1 faile", "  failed: A::fails", "  [2] 1 min 1 s  ...e::slow",
                                     "  and 2 more workers"));
    EXPECT_THAT(statusLines(busyStatus(), {80, 2}), testing::IsEmpty());
}

TEST(StatusLines, StayTextAtAnyWidth) {
    const Status status{.busy = {{1, "a\x1b[2J\n\xff\xc2\x9b日本語é", 1}}};
    EXPECT_EQ(statusLines(status, {})[1], "  [1] 1.0 s  a\\x1b[2J\\x0a\xef\xbf\xbd\\x9b日本語é");
    for (std::size_t columns = 0; columns < 50; ++columns) {
        const std::string line = statusLines(status, {columns, 24})[1];
        EXPECT_EQ(printable(line), line) << columns;
    }
}

TEST(StatusLines, AreColouredOnlyIfAllowed) {
    EXPECT_EQ(statusLines(busyStatus(), {80, 24, true})[1], "\x1b[31m  failed: A::fails\x1b[m");
}

class TracedRun : public testing::Test {
protected:
    void add(const std::string& key, double seconds, Unit unit = {}) {
        unit.parts = {plan.parts.size()};
        timeline.spans.push_back({Span::Kind::Part, 1, 1, 0, seconds, plan.parts.size(), 2});
        timeline.parts.push_back({seconds, true});
        plan.parts.push_back({key, "", units.size(), 0, 2});
        units.push_back(unit);
    }

    std::string verdict() { return summariseTrace(plan, units, timeline, 2).back(); }

    Plan plan;
    std::vector<Unit> units;
    Timeline timeline;
};

TEST_F(TracedRun, NamesWhatSetTheWallTime) {
    EXPECT_EQ(verdict(), "No test ran.");
    add("Slow", 3);
    add("Quick", 1);
    EXPECT_EQ(summariseTrace(plan, units, timeline, 2)[0], "2 workers were busy with tests for 67% of 3.0 s.");
    EXPECT_THAT(verdict(), testing::ContainsRegex("^Slow set the wall time, with 3.0 s.*--parallel-unit=method"));
    add("Mail", 3, {.locks = {"smtp"}});
    EXPECT_THAT(verdict(), testing::StartsWith("No single class or lock"));
    add("MoreMail", 2, {.locks = {"smtp"}});
    EXPECT_THAT(verdict(), testing::StartsWith("The lock \"smtp\" set the wall time, with 5.0 s."));
    add("Alone", 20, {.exclusive = true});
    EXPECT_THAT(verdict(), testing::HasSubstr("DoNotRunInParallel"));
}

TEST_F(TracedRun, SpeaksOfUnitsToOtherRunners) {
    plan.runner = Runner::Other;
    add("slow", 3);
    EXPECT_EQ(verdict(), "slow set the wall time, with 3.0 s. Split it into smaller units, or make it faster.");
    add("second", 3);
    add("third", 3);
    EXPECT_THAT(verdict(), testing::StartsWith("No single unit set the wall time."));
    for (Span& span : timeline.spans) {
        span.start += 10;
        span.end += 10;
    }
    EXPECT_THAT(verdict(), testing::EndsWith("with 10.0 s. Speed up what a worker does before it is ready."));
}

TEST_F(TracedRun, IsJsonWhateverTheNames) {
    const ScratchFolder folder;
    add("A\"\xff", 1.5);
    OutputFile file(folder / "trace.json", "trace", OutputFile::Mode::InPlace);
    writeTrace(file, plan, timeline, 2);
    EXPECT_EQ(nlohmann::json::parse(contentOf(folder / "trace.json"))["traceEvents"].back(),
              nlohmann::json::parse(R"({"args":{"tests":2,"worker":1},"cat":"part","dur":1500000,"name":"A\"\ufffd",
                                        "ph":"X","pid":1,"tid":1,"ts":0})"));
}

}  // namespace
}  // namespace tandem
