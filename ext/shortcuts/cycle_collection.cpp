// PHP's cycle collector scans the parent's whole suite again and again, and finds nothing, because PHPUnit's own code
// makes no garbage cycles there. So it takes notice only while code of the user's runs.
#include "ext/engine/cycle_watch.h"
#include "ext/phpunit/internals.h"
#include "ext/shortcuts/shortcut.h"

namespace tandem::shortcuts {
namespace {

Hook loadTestFile{phpunit::suiteLoader, "load"};

template <bool Watched>
Answer proceedWith(Call& call) {
    const CycleWatch watch(Watched);
    return call.proceed();
}

Answer unwatchedWithoutSubscribers(Call& call) {
    return Shortcut::context.hasForeignListeners() ? kRunMethod : proceedWith<false>(call);
}

void installCycleCollection(Shortcut& shortcut) {
    shortcut.handle(phpunit::suiteFromClass, proceedWith<false>);
    shortcut.handle(phpunit::suiteValueFrom, proceedWith<false>);
    shortcut.handle(phpunit::callProviders, proceedWith<true>);
    if (!Shortcut::context.inWorker) {
        shortcut.handle(phpunit::buildTestSuite, unwatchedWithoutSubscribers);
        shortcut.handle(loadTestFile, proceedWith<true>);
        shortcut.handle(phpunit::runnerRun, unwatchedWithoutSubscribers);
    }
}

Shortcut cycleCollectionShortcut{"cycle-collection",
                                 {phpunit::suiteFromClass, phpunit::suiteValueFrom, phpunit::callProviders},
                                 installCycleCollection};

}  // namespace
}  // namespace tandem::shortcuts
