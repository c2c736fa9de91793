#include "supervisor/cli/command_line.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "supervisor/cli/shell.h"
#include "supervisor/protocol/settings.h"

namespace tandem {
namespace {

using testing::ElementsAre;

TEST(CommandLine, LeavesEverythingFromTheFirstUnknownWordToPhpunit) {
    const CommandLine line = parseCommandLine({"--php=a", "--phpunit", "b", "--filter", "--help", "merge", "--php=c"});
    EXPECT_EQ(line.action, CommandLine::Action::Run);
    EXPECT_EQ(line.php, "a");
    EXPECT_EQ(line.phpunit, "b");
    EXPECT_THAT(line.phpunitArguments, ElementsAre("--filter", "--help", "merge", "--php=c"));
}

TEST(CommandLine, PassesOnShortOptionsAndTheSeparator) {
    EXPECT_THAT(parseCommandLine({"-cphpunit.xml", "-d", "a=b"}).phpunitArguments,
                ElementsAre("-cphpunit.xml", "-d", "a=b"));
    EXPECT_THAT(parseCommandLine({"--", "merge"}).phpunitArguments, ElementsAre("--", "merge"));
    EXPECT_THAT(parseCommandLine({}).phpunitArguments, ElementsAre());
}

TEST(CommandLine, SplitsOperandsFromPhpunitArguments) {
    const CommandLine line =
        parseCommandLine({"--php=a", "merge", "1.rec", "--phpunit=b", "2.rec", "--", "--testdox", "--"});
    EXPECT_EQ(line.action, CommandLine::Action::Merge);
    EXPECT_EQ(line.php, "a");
    EXPECT_EQ(line.phpunit, "b");
    EXPECT_THAT(line.operands, ElementsAre("1.rec", "2.rec"));
    EXPECT_THAT(line.phpunitArguments, ElementsAre("--testdox", "--"));
}

TEST(CommandLine, GivesHelpForACommand) {
    EXPECT_EQ(parseCommandLine({"bisect", "--help"}).action, CommandLine::Action::Help);
    EXPECT_EQ(parseCommandLine({"--version"}).action, CommandLine::Action::Version);
}

TEST(CommandLine, RefusesWhatIsIncomplete) {
    EXPECT_THROW(parseCommandLine({"--php"}), UsageError);
    EXPECT_THROW(parseCommandLine({"--php="}), UsageError);
    EXPECT_THROW(parseCommandLine({"merge", "--", "1.rec"}), UsageError);
    EXPECT_THROW(parseCommandLine({"merge", "1.rec", "--testdox"}), UsageError);
    EXPECT_THROW(parseCommandLine({"bisect"}), UsageError);
    EXPECT_THROW(parseCommandLine({"bisect", "A::a", "B::b"}), UsageError);
}

TEST(Shell, WordsReachTheCommandUnchanged) {
    const CapturedOutput output = captureOutput({"printf", "[%s]", "it's", "", "$HOME `id` \\", "é\n*", "a=b"});
    EXPECT_TRUE(output.succeeded);
    EXPECT_EQ(output.text, "[it's][][$HOME `id` \\][é\n*][a=b]");
}

}  // namespace
}  // namespace tandem
