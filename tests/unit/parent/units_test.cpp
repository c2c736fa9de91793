#include "ext/parent/units.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/unit/support/selections.h"

namespace tandem {
namespace {

class CutIntoParts : public testing::Test {
protected:
    /// Adds a class with the methods "a", "b" and so on. Each has so many data sets, or no provider for 0.
    ClassToRun& add(const std::string& name, const std::vector<std::uint64_t>& provided, bool splittable = true) {
        Selection selection{name, 0, {}};
        for (const std::uint64_t sets : provided) {
            SelectedMethod method{{static_cast<char>('a' + selection.methods.size())}, sets};
            while (method.tests.size() < std::max<std::uint64_t>(sets, 1)) {
                method.tests.push_back({method.tests.size()});
            }
            selection.methods.push_back(std::move(method));
        }
        classes.push_back({std::move(selection), name, std::vector<phpunit::Needs>(provided.size()), splittable});
        return classes.back();
    }

    /// Each part as its unit and its outline.
    std::vector<std::string> cut(const Cutting& cutting = {2}) {
        std::vector<std::string> outlines;
        for (const PartToRun& part : cutIntoParts(classes, cutting)) {
            outlines.push_back(std::to_string(part.unit) + ": " + outlineOf(part.selection));
        }
        return outlines;
    }

    std::vector<ClassToRun> classes;
};

TEST_F(CutIntoParts, SplitsOnlyWhatMayBeSplitAndOnlyForSeveralWorkers) {
    add("A", {0, 2}, false);
    add("B", {0, 2});
    EXPECT_THAT(cut(), testing::ElementsAre("0: A@0 a#0 b#0,1", "1: B@0 a#0", "2: B@1 b#0", "3: B@2 b#1"));
    EXPECT_THAT(cut({1}), testing::ElementsAre("0: A@0 a#0 b#0,1", "1: B@0 a#0 b#0,1"));
}

TEST_F(CutIntoParts, SplitsASlowClassFinelyAQuickOneNotAndAnUnknownOneForEachWorker) {
    add("Slow", {1000});
    add("Quick", {1000});
    add("Unknown", {4});
    std::map<std::string, int> counts;
    for (const PartToRun& part : cutIntoParts(classes, {2, {{"Slow", 100}, {"Quick", 0.1}}})) {
        ++counts[part.selection.key];
    }
    EXPECT_GT(counts["Slow"], 32);
    EXPECT_LE(counts["Slow"], 64);
    EXPECT_EQ(counts["Quick"], 1);
    EXPECT_EQ(counts["Unknown"], 2);
}

TEST_F(CutIntoParts, KeepsAClassWholeThatTakesNoTime) {
    add("A", {3});
    EXPECT_THAT(cut({8, {{"A", 0.001}}}), testing::ElementsAre("0: A@0 a#0,1,2"));
    EXPECT_THAT(cut({8, {{"A", 0}}}), testing::ElementsAre("0: A@0 a#0,1,2"));
}

TEST_F(CutIntoParts, JoinsAMethodWithItsProducerWhateverTheSpelling) {
    add("App\\A", {0, 0});
    add("B", {0, 0}).needs[1].dependencies = {phpunit::dependencyName("\\APP\\a", "A")};
    EXPECT_THAT(cut(), testing::ElementsAre("0: App\\A@0 a#0", "1: App\\A@1 b#0", "2: B@0 a#0", "0: B@1 b#0"));
    EXPECT_TRUE(classes[0].selection.methods[0].isProducer);
    EXPECT_FALSE(classes[0].selection.methods[1].isProducer);
}

TEST_F(CutIntoParts, KeepsAClassWholeIfATestDependsOnItOrOnItsProviderMethod) {
    add("A", {0, 0});
    add("B", {2, 0});
    ClassToRun& consumer = add("C", {0, 0});
    consumer.needs[0].dependencies = {"a::class"};
    consumer.needs[1].dependencies = {"b::a"};
    EXPECT_THAT(cut(), testing::ElementsAre("0: A@0 a#0 b#0", "1: B@0 a#0,1 b#0", "0: C@0 a#0", "1: C@1 b#0"));
}

TEST_F(CutIntoParts, JoinsTheNamesakesOfAProviderMethodWherePhpunitConfusesThem) {
    add("A", {2, 0}).needs[1].dependencies = {"a::a"};
    add("B", {0, 0});
    EXPECT_THAT(cut(), testing::ElementsAre("0: A@0 a#0,1 b#0", "1: B@0 a#0", "2: B@1 b#0"));
    EXPECT_THAT(cut({2, {}, true}), testing::ElementsAre("0: A@0 a#0,1 b#0", "0: B@0 a#0", "1: B@1 b#0"));
}

TEST_F(CutIntoParts, JoinsTheClassesOfAGroup) {
    add("A", {0}).group = 1;
    add("B", {0}).group = 2;
    add("C", {0}).group = 1;
    EXPECT_THAT(cut(), testing::ElementsAre("0: A@0 a#0", "1: B@0 a#0", "0: C@0 a#0"));
}

TEST_F(CutIntoParts, GivesAPartTheNeedsOfItsOwnMethods) {
    add("A", {0, 0, 0}).needs = {{{"mail"}, true}, {{"disk"}}, {}};
    const auto split = cutIntoParts(classes, {2});
    EXPECT_THAT(split.at(1).locks, testing::ElementsAre("disk"));
    EXPECT_FALSE(split.at(1).exclusive);
    const auto whole = cutIntoParts(classes, {1});
    EXPECT_THAT(whole.at(0).locks, testing::ElementsAre("disk", "mail"));
    EXPECT_TRUE(whole.at(0).exclusive);
}

std::vector<ClassToRun> randomClasses(Dice& dice) {
    std::vector<ClassToRun> classes;
    for (std::size_t left = dice.roll(0, 6); left > 0; --left) {
        const std::string name = "Class" + std::to_string(classes.size());
        ClassToRun type{randomSelection(dice, name), name, {}, !dice.oneIn(4), dice.oneIn(8) ? dice.roll(1, 2) : 0};
        type.needs.resize(type.selection.methods.size());
        for (phpunit::Needs& needs : type.needs) {
            while (dice.oneIn(6)) {
                const std::string method = dice.oneIn(5) ? "class" : "test" + std::to_string(dice.roll(0, 4));
                needs.dependencies.push_back("class" + std::to_string(dice.roll(0, 5)) + "::" + method);
            }
        }
        classes.push_back(std::move(type));
    }
    return classes;
}

/// Fails unless the parts of each class follow each other, and add up to it.
void expectEachTestOnceInOrder(const std::vector<ClassToRun>& classes, const std::vector<PartToRun>& parts) {
    auto part = parts.begin();
    for (std::size_t index = 0; index < classes.size(); ++index) {
        Selection joined{classes[index].selection.key, 0, {}};
        for (; part != parts.end() && part->classIndex == index; ++part) {
            EXPECT_EQ(part->selection.key, joined.key);
            EXPECT_EQ(part->selection.first, joined.size());
            EXPECT_GT(part->selection.size(), 0U);
            joined.append(part->selection);
        }
        EXPECT_EQ(joined.toBytes(), classes[index].selection.toBytes());
    }
    EXPECT_TRUE(part == parts.end());
}

/// Fails unless all tests of a method are in the one unit that has all that they depend on.
void expectTiedMethodsInOneUnit(const std::vector<ClassToRun>& classes, const std::vector<PartToRun>& parts) {
    std::map<std::string, std::set<std::size_t>> units;
    for (const PartToRun& part : parts) {
        for (const SelectedMethod& method : part.selection.methods) {
            units[phpunit::dependencyName(part.selection.key, method.name)].insert(part.unit);
            units[phpunit::dependencyName(part.selection.key, "class")].insert(part.unit);
        }
    }
    for (const ClassToRun& type : classes) {
        for (std::size_t index = 0; index < type.needs.size(); ++index) {
            for (const std::string& target : type.needs[index].dependencies) {
                auto shared = units.at(phpunit::dependencyName(type.name, type.selection.methods[index].name));
                shared.insert(units[target].begin(), units[target].end());
                EXPECT_EQ(shared.size(), 1U) << type.name << " and " << target;
            }
        }
    }
}

TEST_F(CutIntoParts, PutsEachTestInOnePartInOrderAndTiedMethodsInOneUnit) {
    for (unsigned seed = 0; seed < 300 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        classes = randomClasses(dice);
        Cutting cutting{static_cast<unsigned>(dice.roll(1, 8)), {}, dice.oneIn(2)};
        for (const ClassToRun& type : classes) {
            if (dice.oneIn(2)) {
                cutting.seconds[type.name] = static_cast<double>(dice.roll(0, 20)) / 100;
            }
        }
        const auto parts = cutIntoParts(classes, cutting);
        expectEachTestOnceInOrder(classes, parts);
        expectTiedMethodsInOneUnit(classes, parts);
    }
}

}  // namespace
}  // namespace tandem
