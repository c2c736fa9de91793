// An event that no subscriber in the worker or in the parent listens to need not be made. PHPUnit 10 makes one for
// every assertion, with an export of its value.
#include "ext/phpunit/internals.h"
#include "ext/phpunit/listeners.h"
#include "ext/shortcuts/shortcut.h"

namespace tandem::shortcuts {
namespace {

struct RoutineEvent {
    RoutineEvent(const char* method, const char* name) : emit(phpunit::dispatchingEmitter, method), type(name) {}

    Hook emit;
    Class type;
};

RoutineEvent routineEvents[]{
    {"testAssertionSucceeded", R"(PHPUnit\Event\Test\AssertionSucceeded)"},
    {"testPreparationStarted", R"(PHPUnit\Event\Test\PreparationStarted)"},
    {"testPassed", R"(PHPUnit\Event\Test\Passed)"},
    {"beforeTestMethodCalled|testBeforeTestMethodCalled", R"(PHPUnit\Event\Test\BeforeTestMethodCalled)"},
    {"beforeTestMethodFinished|testBeforeTestMethodFinished", R"(PHPUnit\Event\Test\BeforeTestMethodFinished)"},
    {"afterTestMethodCalled|testAfterTestMethodCalled", R"(PHPUnit\Event\Test\AfterTestMethodCalled)"},
    {"afterTestMethodFinished|testAfterTestMethodFinished", R"(PHPUnit\Event\Test\AfterTestMethodFinished)"},
};

Hook isKnownEvent{phpunit::typeMap, "isKnownEventType"};

bool isHeard(zend_class_entry* event) {
    zend_object* dispatcher = phpunit::mainDispatcher();
    return Items(phpunit::tracers.of(dispatcher)).size() > 0 ||
           zend_hash_exists(phpunit::subscribers.of(dispatcher).array(), event->name) ||
           Shortcut::context.isSent(event);
}

void installUnheardEvents(Shortcut& shortcut) {
    // This searches a hundred class names for every event, and a name is never removed.
    shortcut.handle(isKnownEvent,
                    [map = Value(), known = std::vector<zend_class_entry*>()](Call& call) mutable -> Answer {
                        zend_class_entry* event = Z_OBJCE_P(call.argument(0));
                        if (map.isNull() || map.object() != call.self()) {
                            map = call.self();
                            known.clear();
                        }
                        if (std::ranges::find(known, event) != known.end()) {
                            return true;
                        }
                        Value isKnown = call.proceed();
                        if (isKnown.isTrue()) {
                            known.push_back(event);
                        }
                        return isKnown;
                    });
    if (!Shortcut::context.inWorker) {
        return;
    }
    for (RoutineEvent& event : routineEvents) {
        shortcut.handle(event.emit, [&event](Call& call) {
            return call.self() != phpunit::mainEmitter() || isHeard(event.type.get()) ? kRunMethod : Answer(Value());
        });
    }
}

std::vector<Source> unheardEventSources() {
    std::vector<Source> sources{phpunit::typeMap, phpunit::dispatch};
    for (RoutineEvent& event : routineEvents) {
        sources.emplace_back(event.emit);
    }
    return sources;
}

Shortcut unheardEventsShortcut{"unheard-events", unheardEventSources(), installUnheardEvents};

}  // namespace
}  // namespace tandem::shortcuts
