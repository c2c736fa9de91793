// PHP's cycle collector scans the parent's whole suite again and again, and finds nothing, because PHPUnit's own code
// makes no garbage cycles there. So it takes notice only while code of the user's runs.
#include "ext/engine/scope_exit.h"
#include "ext/phpunit/internals.h"
#include "ext/shortcuts/shortcut.h"

namespace tandem::shortcuts {
namespace {

Class dataProvider{R"(PHPUnit\Metadata\Api\DataProvider)"};
Hook callProviders{dataProvider, "providedData"};
Class fileLoader{R"(PHPUnit\Runner\TestSuiteLoader)"};
Hook loadTestFile{fileLoader, "load"};

template <bool Watched>
Answer proceedWith(Call& call) {
    const ScopeExit restore([was = gc_protect(!Watched)] { gc_protect(was); });
    return call.proceed();
}

Answer unwatchedWithoutSubscribers(Call& call) {
    return Shortcut::context.hasForeignListeners() ? kRunMethod : proceedWith<false>(call);
}

void installCycleCollection(Shortcut& shortcut) {
    shortcut.handle(phpunit::suiteFromClass, proceedWith<false>);
    shortcut.handle(phpunit::suiteValueFrom, proceedWith<false>);
    shortcut.handle(callProviders, proceedWith<true>);
    if (!Shortcut::context.inWorker) {
        shortcut.handle(phpunit::buildTestSuite, unwatchedWithoutSubscribers);
        shortcut.handle(loadTestFile, proceedWith<true>);
        shortcut.handle(phpunit::runnerRun, unwatchedWithoutSubscribers);
    }
}

Shortcut cycleCollectionShortcut{
    "cycle-collection", {phpunit::suiteFromClass, phpunit::suiteValueFrom, callProviders}, installCycleCollection};

}  // namespace
}  // namespace tandem::shortcuts
