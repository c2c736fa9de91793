// Sorting by dependencies takes quadratic time even where no test has one. If nothing in a list requires anything,
// the list keeps its order.
#include "ext/phpunit/internals.h"
#include "ext/phpunit/tree.h"
#include "ext/shortcuts/shortcut.h"

namespace tandem::shortcuts {
namespace {

Hook resolveInSorter{phpunit::sorter, "resolveDependencies"};
Class resolveStage{R"(PHPUnit\Runner\ExecutionOrder\Stage\ResolveDependencies)"};
Hook resolveInStage{resolveStage, "apply"};
Method suiteRequires{phpunit::suite, "requires"};
Method testRequires{phpunit::testCase, "requires"};

bool requiresNothing(zend_object* node) {
    if (node->ce != phpunit::suite.get()) {
        // The tests of one method have the same dependencies.
        zend_object* test = phpunit::firstTest(node);
        return test != nullptr && (phpunit::isPhpt(test) || Items(phpunit::testDependencies.of(test)).size() == 0);
    }
    for (const auto child : Items(phpunit::suiteTests.of(node))) {
        if (!requiresNothing(child.object())) {
            // A class may meet its own needs, which is quick for PHPUnit to tell.
            return phpunit::classOfSuite(node) != nullptr && Items(suiteRequires.on(node)).size() == 0;
        }
    }
    return true;
}

Answer keepOrder(Call& call) {
    const Items tests(call.argument(0));
    for (const auto test : tests) {
        if (tests.size() > 1 && !requiresNothing(test.object())) {
            return kRunMethod;
        }
    }
    return Value(call.argument(0));
}

void installDependencySort(Shortcut& shortcut) {
    shortcut.handle(resolveInSorter, keepOrder);
    shortcut.handle(resolveInStage, keepOrder);
}

Shortcut dependencySortShortcut{
    "dependency-sort", {resolveInSorter, resolveInStage, suiteRequires, testRequires}, installDependencySort};

}  // namespace
}  // namespace tandem::shortcuts
