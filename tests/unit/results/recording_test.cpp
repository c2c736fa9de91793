#include "supervisor/results/recording.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "supervisor/results/timings_file.h"
#include "supervisor/run/merge.h"
#include "tests/unit/support/files.h"
#include "tests/unit/support/transcript.h"

namespace tandem {
namespace {

class Recordings : public testing::Test {
protected:
    /// Records `parts`, each with its key as its output.
    std::string record(const std::string& name, ShardChoice shard, const std::vector<Part>& parts,
                       bool stopped = false) {
        RecordingWriter writer(folder / name);
        writer.begin({"/app", plan.identity, shard, suiteDigest(plan.parts)});
        for (const Part& part : parts) {
            std::string frames;
            putFrame(frames, FrameType::Stdout, part.key + std::to_string(part.first));
            putFrame(frames, FrameType::PartEnd);
            writer.addFrames(frames);
            writer.endPart(part, {0.5, true});
        }
        writer.finish({{"A fault."}, {{3, "out", "err"}}}, stopped);
        return folder / name;
    }

    std::string first() { return record("one", {1, 2}, {plan.parts[2], plan.parts[0]}); }
    std::string second() { return record("two", {2, 2}, {{"B", "", 0, 0, 1, 15}, {"B", "", 1, 1, 3, 5}}); }

    std::string refusal(const std::vector<std::string>& paths) {
        return thrownBy([&] { Merge(paths, {}, sink).accept(plan); });
    }

    ScratchFolder folder;
    Plan plan{.parts = {{"A", "", 0, 0, 2, 10}, {"B", "", 1, 0, 4, 20}, {"C", "", 2, 0, 1, 30}},
              .identity = {{"PHPUnit", "11.5"}}};
    Transcript sink;
};

TEST_F(Recordings, MergeInTheOrderOfThePlanWithFaultsExitsAndTimings) {
    Merge merge({second(), first()}, {.timings = folder / "timings"}, sink);
    EXPECT_EQ(merge.accept(plan)[1].slices, 2U);
    merge.begin();
    EXPECT_EQ(sink.text, "A0|B0|B1|C0|");
    EXPECT_THAT(sink.outcome.value().faults, testing::Contains("In " + folder / "one" + ": A fault."));
    EXPECT_EQ(sink.outcome.value().exits.at(1).status, 3);
    EXPECT_EQ(readTimings(folder / "timings").at("B").largest, (Measure{4, 1}));
}

TEST_F(Recordings, WaitForTheSinkAndEndEmptyAfterAHalt) {
    Merge merge({first(), second()}, {}, sink);
    merge.accept(plan);
    sink.room = 1;
    merge.begin();
    EXPECT_EQ(sink.text, "A0|");
    sink.room = 100;
    merge.halt();
    EXPECT_EQ(sink.text, "A0||||");
    EXPECT_TRUE(sink.outcome);
}

TEST_F(Recordings, MayHoldAClassTwiceIfTheSuiteDoes) {
    plan.parts = {plan.parts[0], plan.parts[0]};
    EXPECT_EQ(refusal({record("both", {}, plan.parts)}), "");
}

TEST_F(Recordings, AreRefusedWhenMissingOrDoubled) {
    EXPECT_EQ(refusal({first()}), "the recording of shard 2/2 is missing");
    EXPECT_THAT(refusal({record("few", {2, 4}, {})}), testing::EndsWith("3 shards are missing: 1/4, 3/4, 4/4"));
    EXPECT_THAT(refusal({first(), second(), first()}), testing::ContainsRegex("1/2 is given twice.*/one"));
    EXPECT_THAT(refusal({first(), record("two", {2, 2}, {})}), testing::StartsWith("B is in none"));
    EXPECT_THAT(refusal({first(), record("two", {2, 2}, plan.parts)}),
                testing::ContainsRegex("^A ran twice.*one.*two"));
    EXPECT_THAT(refusal({folder / "absent"}), testing::HasSubstr("absent: No such file"));
    EXPECT_THAT(refusal({folder.path()}), testing::HasSubstr("Is a directory"));
}

TEST_F(Recordings, AreRefusedWhenForeignOrStopped) {
    const std::vector<std::string> paths{first(), second()};
    EXPECT_THAT(refusal({paths[0], record("x", {2, 3}, {})}), testing::HasSubstr("/x is from another run"));
    EXPECT_THAT(refusal({paths[0], record("x", {2, 2}, {}, true)}), testing::HasSubstr("/x is incomplete"));
    plan.parts.push_back({"D", "", 3, 0, 1, 1});
    EXPECT_THAT(refusal(paths), testing::HasSubstr("/one is from another suite"));
    plan.parts[1].digest = 21;
    EXPECT_THAT(refusal(paths), testing::HasSubstr("/two is from another suite: it has tests of B"));
    plan.identity["PHPUnit"] = "12.5";
    EXPECT_THAT(refusal(paths), testing::HasSubstr("/one is from another run: its PHPUnit is \"11.5\""));
}

TEST_F(Recordings, AreRefusedWhenCutOrChangedAtAnyByte) {
    const std::string whole = contentOf(first());
    const auto read = [](const std::string& bytes) {
        std::istringstream file(bytes);
        return thrownBy([&] { readRecording(file, "FILE"); });
    };
    for (std::size_t offset = 0; offset < whole.size(); ++offset) {
        ASSERT_THAT(read(whole.substr(0, offset)), testing::HasSubstr("FILE is cut short")) << offset;
        std::string changed = whole;
        changed[offset] ^= 1;
        ASSERT_THAT(read(changed), testing::HasSubstr("FILE")) << offset;
    }
    EXPECT_THAT(read("tandem recording 2\n"), testing::HasSubstr("format version"));
    EXPECT_THAT(read("<?xml"), testing::HasSubstr("is not a recording"));
}

TEST_F(Recordings, OfVersionOneStayReadable) {
    Merge merge({samplePath("recording-v1.bin"), second()}, {}, sink);
    EXPECT_EQ(merge.recording(merge.accept(plan)[0]).header.root, "/app");
    merge.begin();
    EXPECT_EQ(sink.text, "A0|B0|B1|C0|");
}

}  // namespace
}  // namespace tandem
