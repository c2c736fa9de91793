#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "supervisor/results/history.h"
#include "supervisor/results/timings_file.h"
#include "tests/unit/support/files.h"

namespace tandem {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Timings, EstimateSlicesByShareAndUnknownKeysByTheMean) {
    const std::vector<Part> parts{{"A", "", 0, 0, 1}, {"A", "", 1, 1, 3}, {"New", "", 2, 0, 5}};
    EXPECT_THAT(estimateParts(parts, {{"A", {{4, 8}, {}}}}), ElementsAre(2, 6, 10));
    EXPECT_THAT(estimateParts(parts, {{"A", {{40, 8}, {4, 4}}}}), ElementsAre(1, 3, 5));
    EXPECT_GT(estimateParts(parts, {})[2], estimateParts(parts, {})[1]);
}

TEST(Timings, AreNotSpoiledByRunsThatCoverLess) {
    const Timing old{{10, 5}, {}};
    Timings timings{{"Absent", old}, {"Crashed", old}, {"Filtered", old}, {"Whole", old}};
    updateTimings(
        timings,
        {{"Crashed", "", 0, 0, 5}, {"Crashed", "", 1, 5, 5}, {"Filtered", "", 2, 0, 1}, {"Whole", "", 3, 0, 10}},
        {{1, true}, {1, false}, {2, true}, {3, true}});
    EXPECT_EQ(timings,
              (Timings{{"Absent", old}, {"Crashed", old}, {"Filtered", {{10, 5}, {1, 2}}}, {"Whole", {{10, 3}, {}}}}));
}

TEST(TimingsFile, ReadsAndWritesVersionOne) {
    const ScratchFolder folder;
    const std::string sample = contentOf(samplePath("timings-v1.json"));
    const Timings timings = readTimings(putContent(folder / "marked", "\xef\xbb\xbf" + sample));
    EXPECT_EQ(timings.at("App\\OrderTest"), (Timing{{12, 8.5}, {1, 0.2}}));
    writeTimings(folder / "new/timings.json", timings);
    EXPECT_EQ(contentOf(folder / "new/timings.json"), sample);
}

TEST(TimingsFile, IsWrittenWhereALinkLeads) {
    const ScratchFolder folder;
    std::filesystem::create_symlink("new/kept.json", folder / "link.json");
    for (const Timings& timings : {Timings{{"A", {{1, 2}, {}}}}, Timings{{"B", {{3, 4}, {}}}}}) {
        writeTimings(folder / "link.json", timings);
        EXPECT_EQ(readTimings(folder / "new/kept.json"), timings);
    }
}

TEST(TimingsFile, MayBeMissingOrEmptyButNotDamagedOrNewer) {
    const ScratchFolder folder;
    const auto refusal = [&](const std::string& text) {
        return thrownBy([&] { readTimings(putContent(folder / "t", text)); });
    };
    EXPECT_TRUE(readTimings(folder / "missing").empty());
    EXPECT_EQ(refusal(""), "");
    EXPECT_THAT(refusal(R"({"version":2})"), HasSubstr("/t has format version 2"));
    EXPECT_THAT(refusal("{\n,"), HasSubstr("/t is damaged: parse error at line 2"));
    EXPECT_THAT(refusal("[]"), HasSubstr("/t is damaged: "));
    EXPECT_THAT(refusal(R"({"version":1})"), HasSubstr("/t is damaged: key 'timings' not found"));
    EXPECT_THAT(refusal(R"({"version":1,"timings":{"A":{"tests":1,"seconds":-1}}})"),
                HasSubstr(R"(/t is damaged: {"seconds":-1,"tests":1} must have)"));
}

TEST(TimingsStore, LetsOnlyAWholeRunWriteTheSharedFile) {
    const ScratchFolder folder;
    for (const bool isShard : {true, false}) {
        putContent(folder / "timings.json", "damaged");
        TimingsStore(folder.path(), folder / "shared.json", isShard, {}).save({{"A", "", 0, 0, 1}}, {{2, true}});
        EXPECT_EQ(readTimings(folder / "timings.json").size(), 1U);
        EXPECT_EQ(std::filesystem::exists(folder / "shared.json"), !isShard);
    }
}

TEST(TimingsStore, StopsAShardAtADamagedSharedFileAndNeverOverwritesIt) {
    const ScratchFolder folder;
    const std::string path = putContent(folder / "composer.json", "{}");
    EXPECT_THAT(thrownBy([&] { TimingsStore("", path, true, {}); }), HasSubstr("composer.json is damaged"));
    std::string said;
    TimingsStore("", path, false, [&](const std::string& text) {
        said += text;
    }).save({{"A", "", 0, 0, 1}}, {{2, true}});
    EXPECT_THAT(said, HasSubstr("composer.json is damaged"));
    EXPECT_EQ(contentOf(path), "{}");
}

TEST(HistoryFile, ReadsAndWritesVersionOne) {
    const ScratchFolder folder;
    Timeline timeline;
    timeline.spans = {{Span::Kind::StartUp, 2, 1}, {Span::Kind::Part, 1, 3, 0.08, 1.33, 0, 40}};
    timeline.failedTests = {{"App\\CartTest::testTotal#empty", 0, 3}};
    writeHistory(folder.path(), {.parts = {{"App\\CartTest", "/app/tests/CartTest.php", 0, 0, 40}}}, timeline);
    EXPECT_EQ(contentOf(folder / "history.json"), contentOf(samplePath("history-v1.json")));

    const History history = readHistory(folder.path());
    EXPECT_EQ(history.parts.at(0).tests, 40U);
    EXPECT_EQ(history.workers.at(history.failures.at(0).worker).visits.at(0).end, 1.33);
}

TEST(HistoryFile, SaysWhatIsWrongWithIt) {
    const ScratchFolder folder;
    EXPECT_THAT(thrownBy([&] { readHistory(folder.path()); }), HasSubstr("no earlier run"));
    putContent(folder / "history.json", R"({"version":1,"parts":[],"workers":[{"slot":1,"visits":[[0,1,2]]}]})");
    EXPECT_THAT(thrownBy([&] { readHistory(folder.path()); }), HasSubstr("is damaged"));
}

}  // namespace
}  // namespace tandem
