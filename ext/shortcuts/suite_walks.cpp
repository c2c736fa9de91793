// PHPUnit walks every test about twelve times through iterator objects, to count and list the tests of each suite
// around it. Where a suite has no filter, its iterator gives just the array that this reads directly.
#include "ext/phpunit/internals.h"
#include "ext/phpunit/tree.h"
#include "ext/shortcuts/shortcut.h"

namespace tandem::shortcuts {
namespace {

Hook countTests{phpunit::suite, "count"};
Hook listTests{phpunit::suiteValueBuilder, "process"};
Method suiteIterator{phpunit::suite, "getIterator"};
Method countOfTest{phpunit::testCase, "count"};

Class iteratorClass{R"(PHPUnit\Framework\TestSuiteIterator)"};

bool isPlainSuite(const zend_object* node) {
    return node->ce == phpunit::suite.get() || node->ce == phpunit::providerSuite.get();
}

zend_long countBelow(zend_object* suite) {
    zend_long count = 0;
    for (const auto child : Items(phpunit::selectedChildren(suite))) {
        zend_object* node = Z_OBJ_P(child.value);
        if (isPlainSuite(node)) {
            count += countBelow(node);
        } else {
            count += phpunit::testCase.describes(node) ? 1 : callMethod(node, "count").integer();
        }
    }
    return count;
}

void listBelow(zend_object* suite, Value& values) {
    for (const auto child : Items(phpunit::selectedChildren(suite))) {
        zend_object* node = Z_OBJ_P(child.value);
        if (phpunit::isSuite(node)) {
            listBelow(node, values);
        } else if (phpunit::testCase.describes(node) || phpunit::isPhpt(node)) {
            values.push(phpunit::valueObjectOf(node));
        }
    }
}

void installSuiteWalks(Shortcut& shortcut) {
    shortcut.handle(countTests, [](Call& call) {
        return isPlainSuite(call.self()) ? Answer(countBelow(call.self())) : kRunMethod;
    });
    shortcut.handle(listTests, [](Call& call) -> Answer {
        if (!isPlainSuite(Z_OBJ_P(call.argument(0)))) {
            return kRunMethod;
        }
        Value values(call.argument(1));
        listBelow(Z_OBJ_P(call.argument(0)), values);
        std::move(values).moveTo(call.argument(1));
        return Value();
    });
}

Shortcut suiteWalksShortcut{"suite-walks",
                            {countTests, listTests, suiteIterator, countOfTest, phpunit::describeTest, iteratorClass},
                            installSuiteWalks};

}  // namespace
}  // namespace tandem::shortcuts
