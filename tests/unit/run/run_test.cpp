#include "supervisor/run/run.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>

#include "supervisor/results/recording.h"
#include "supervisor/run/ring_dialect.h"
#include "tests/unit/support/dice.h"
#include "tests/unit/support/files.h"
#include "tests/unit/support/transcript.h"

namespace tandem {
namespace {

constexpr const char* kKilled = "was killed by signal 9 (SIGKILL)";

/// Real processes, which follow the scripts that scripted_worker.cpp describes.
class ScriptedRun : public testing::Test {
protected:
    void add(const std::string& script, bool sameUnit = false) {
        Part part{"Class" + std::to_string(plan.parts.size()), "", 0, 0, script.size() - 2};
        part.unit = plan.parts.empty() ? 0 : plan.parts.back().unit + (sameUnit ? 0 : 1);
        Json::to_msgpack(script, part.spec);
        plan.parts.push_back(part);
    }

    /// Runs `scripts` as further parts, and returns the transcript.
    std::string play(const std::vector<std::string>& scripts = {}) {
        for (const std::string& script : scripts) {
            add(script);
        }
        settings.environment = {"SCRIPTED_WORKER=" + workerScript, "TEST_TOKEN=inherited"};
        Loop loop;
        RingDialect dialect;
        tandem::Run run(loop, settings, dialect, sink);
        sink.onChange = [&] { sink.outcome ? loop.stop() : onProgress(run); };
        run.setCommands(commands);
        run.accept(plan);
        slots = run.slots();
        run.begin();
        loop.run([&](const std::string& message) { run.fail(message); });
        return sink.text;
    }

    [[nodiscard]] const Outcome& outcome() const { return sink.outcome.value(); }

    ScratchFolder folder;
    Settings settings{.command = {std::filesystem::read_symlink("/proc/self/exe")}, .directory = folder.path()};
    std::string workerScript = "..";
    SlotCommands commands;
    Plan plan;
    Transcript sink;
    std::function<void(tandem::Run&)> onProgress = [](tandem::Run& /*run*/) {};
    std::size_t slots = 0;
};

TEST_F(ScriptedRun, KeepsOutputBetweenItsFrames) {
    settings.workers = 8;
    EXPECT_EQ(play({".o..", "o.o"}), "0(out-err)1|(out-err)0(out-err)|");
    EXPECT_EQ(slots, 2U);
    EXPECT_EQ(outcome().exits.size(), 2U);
    EXPECT_THAT(outcome().faults, testing::IsEmpty());
}

TEST_F(ScriptedRun, SurvivesAFloodAndABackgroundChild) {
    EXPECT_TRUE(play({".bf."}) == "01" + std::string(3 << 20, 'o') + std::string(3 << 20, 'e') + "|");
}

TEST_F(ScriptedRun, EndsWithoutAnyPart) {
    EXPECT_EQ(play(), "");
    EXPECT_THAT(outcome().exits, testing::IsEmpty());
}

TEST_F(ScriptedRun, ResumesAfterACrashedTestWithTheSameToken) {
    EXPECT_EQ(play({".txt.", ".k."}),
              "0T1:<test@1 exited with status 3: PHP Fatal:  oops>2T1:|<test@0 " + std::string(kKilled) + ": >|");
    EXPECT_THAT(outcome().faults, testing::IsEmpty());
}

TEST_F(ScriptedRun, EndsOnlyThePartAfterACrashOutsideItsTests) {
    add("k...");
    add("..k", true);
    add(".K..", true);
    const std::string cause = std::string(kKilled) + ": >";
    EXPECT_EQ(play(), "<build@0 " + cause + "|0<after@1 " + cause + "|0<between@1 " + cause + "1|");
}

TEST_F(ScriptedRun, MakesADeathBetweenPartsAFault) {
    add("..K");
    add("...", true);
    EXPECT_EQ(play(), "0|0|");
    EXPECT_THAT(outcome().faults, testing::ElementsAre(testing::HasSubstr("(SIGKILL) outside any test")));
}

TEST_F(ScriptedRun, RetriesEachPositionOnceAndSaysSo) {
    settings.retryCrashed = true;
    testing::internal::CaptureStderr();
    EXPECT_EQ(play({".rk.k"}), "0<test@1 " + std::string(kKilled) + ": >2<after@3 " + kKilled + ": >|");
    const std::string said = testing::internal::GetCapturedStderr();
    EXPECT_THAT(said, testing::HasSubstr("in Class::test; trying once more"));
    EXPECT_EQ(std::count(said.begin(), said.end(), '\n'), 2);
}

TEST_F(ScriptedRun, CountsCorruptDataAsACrash) {
    EXPECT_EQ(play({".c.."}), "<test@0 sent corrupt data (corrupt frame header): >1|");
}

TEST_F(ScriptedRun, EndsAHungTest) {
    settings.timeout = 3.5;
    EXPECT_EQ(play({".h.."}), "<test@0 ran longer than the timeout of 3.5 seconds: >1|");
}

TEST_F(ScriptedRun, RecyclesAndReportsEachExit) {
    settings.recycle = 2;
    workerScript = ".x";
    EXPECT_EQ(play(std::vector<std::string>(5, ".t.")), "0T1:|0T1:|0T1:|0T1:|0T1:|");
    ASSERT_EQ(outcome().exits.size(), 3U);
    EXPECT_EQ(outcome().exits[0].status, 3);
    EXPECT_EQ(outcome().exits[0].out, "PHP Fatal:  oops");
    EXPECT_THAT(outcome().faults, testing::IsEmpty());
}

TEST_F(ScriptedRun, MakesAKillDuringShutdownAFault) {
    workerScript = ".k";
    EXPECT_EQ(play({"..."}), "0|");
    EXPECT_THAT(outcome().faults, testing::ElementsAre(testing::HasSubstr("while shutting down")));
}

TEST_F(ScriptedRun, StopsAtAnExitDuringStartUp) {
    workerScript = "x.";
    EXPECT_EQ(play({"..."}), "");
    EXPECT_EQ(sink.errors, "the worker for TEST_TOKEN=1 exited with status 3 while starting:\nPHP Fatal:  oops");
}

TEST_F(ScriptedRun, DoesNotRespawnForEver) {
    workerScript = "k.";
    play({"..."});
    EXPECT_THAT(sink.errors, testing::HasSubstr("while starting, like the one before it"));
    EXPECT_EQ(outcome().faults.size(), 1U);
}

TEST_F(ScriptedRun, RespawnsMoreOftenOnceTheBootstrapIsKnownToWork) {
    workerScript = "R.";
    play({".k.."});
    EXPECT_THAT(sink.errors, testing::HasSubstr("while starting, like the one before it"));
    EXPECT_EQ(outcome().faults.size(), 4U);
}

TEST_F(ScriptedRun, ExplainsAFailedSpawn) {
    settings.command = {"/no/such/php"};
    play({"..."});
    EXPECT_THAT(sink.errors, testing::ContainsRegex("^cannot start /no/such/php.*No such file"));
}

TEST_F(ScriptedRun, EndsEveryPartAfterAnInterruptAndMarksTheRecording) {
    plan.ordered = true;
    settings.record = folder / "recording";
    onProgress = [this, sent = false](tandem::Run& run) mutable {
        if (sink.text == "0" && !std::exchange(sent, true)) {
            run.interrupt(SIGINT, false);
        }
    };
    EXPECT_EQ(play({"..h.", "..."}), "0||");
    EXPECT_THAT(outcome().faults, testing::IsEmpty());
    EXPECT_TRUE(readRecording(settings.record).stopped);
}

TEST_F(ScriptedRun, MarksTheRecordingIfAWorkerStopsWithoutAHalt) {
    plan.ordered = true;
    settings.record = folder / "recording";
    EXPECT_EQ(play({".s.."}), "0|");
    EXPECT_TRUE(readRecording(settings.record).stopped);
}

TEST_F(ScriptedRun, RunsTheCommandsOncePerSlotAndMakesAFailedTeardownAFault) {
    const std::string log = " >> '" + folder.path() + "'/$TEST_TOKEN";
    commands = {"echo up" + log, "echo down" + log + "; echo why; test $TEST_TOKEN = 1", {}};
    settings.workers = 2;
    settings.recycle = 1;
    EXPECT_EQ(play({"...", "...", "...", "..."}), "0|0|0|0|");
    EXPECT_EQ(contentOf(folder / "1"), "up\ndown\n");
    EXPECT_EQ(contentOf(folder / "2"), "up\ndown\n");
    EXPECT_THAT(outcome().faults,
                testing::ElementsAre("The teardown command for TEST_TOKEN=2 exited with status 1:\nwhy\n"));
}

TEST_F(ScriptedRun, TearsDownAfterAFailedSetup) {
    commands = {"echo no database >&2; exit 4", "echo down > '" + folder / "log" + "'", {}};
    EXPECT_EQ(play({"..."}), "");
    EXPECT_EQ(sink.errors, "the setup command for TEST_TOKEN=1 exited with status 4:\nno database\n");
    EXPECT_EQ(contentOf(folder / "log"), "down\n");
}

TEST_F(ScriptedRun, ReportsEachTestOnceThroughOffersLocksAndCrashes) {
    Dice dice(7);
    settings.workers = 4;
    settings.recycle = 50;
    std::string expected;
    for (std::size_t part = 0; part < 600; ++part) {
        std::string script = ".";
        for (std::size_t position = 0, count = dice.roll(0, 3); position < count; ++position) {
            script += dice.oneIn(50) ? 'k' : '.';
            const std::string name = std::to_string(position);
            expected += script.back() == 'k' ? "<test@" + name + " " + kKilled + ": >" : name;
        }
        add(script + ".", dice.oneIn(5));
        plan.parts.back().exclusive = dice.oneIn(100);
        plan.parts.back().locks.resize(dice.oneIn(10) ? 1 : 0, "lock");
        expected += "|";
    }
    EXPECT_EQ(play(), expected);
    EXPECT_THAT(outcome().faults, testing::IsEmpty());
}

}  // namespace
}  // namespace tandem
