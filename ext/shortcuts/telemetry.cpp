// Every event builds ten to twenty telemetry objects, and most are never read. This takes the readings at once and
// builds the objects when something looks.
#include "ext/phpunit/telemetry.h"

#include "ext/phpunit/internals.h"
#include "ext/phpunit/listeners.h"
#include "ext/shortcuts/shortcut.h"

namespace tandem::shortcuts {
namespace {

Hook telemetryOfEvent{phpunit::dispatchingEmitter, "telemetryInfo"};
Property startSnapshot{phpunit::dispatchingEmitter, "startSnapshot"};
Property previousSnapshot{phpunit::dispatchingEmitter, "previousSnapshot"};
Hook timeOfEvent{phpunit::telemetryInfo, "time"};
Method createTelemetrySystem{phpunit::facade, "createTelemetrySystem"};
Class telemetrySystem{R"(PHPUnit\Event\Telemetry\System)"};

/// The time is all that PHPUnit's own subscribers read of most events.
Answer readOnlyTime(Call& call) {
    const phpunit::Telemetry* unread = phpunit::Telemetry::behind(call.self());
    return unread != nullptr && !Shortcut::context.hasForeignListeners() ? Answer(unread->time()) : kRunMethod;
}

void installTelemetry(Shortcut& shortcut) {
    shortcut.handle(timeOfEvent, readOnlyTime);
    shortcut.handle(telemetryOfEvent, [latest = std::optional<phpunit::Telemetry>()](Call& call) mutable -> Answer {
        if (call.self() != phpunit::mainEmitter()) {
            return kRunMethod;
        }
        if (!latest) {
            latest = phpunit::Telemetry::fromSnapshots(startSnapshot.of(call.self()).object(),
                                                       previousSnapshot.of(call.self()).object());
        }
        latest->advance(Shortcut::context.readsCpuTimes());
        return latest->toInfo();
    });
}

Shortcut telemetryShortcut{
    "telemetry",
    {telemetryOfEvent, createTelemetrySystem, telemetrySystem, phpunit::telemetryInfo, phpunit::snapshotClass,
     phpunit::timeClass, phpunit::durationClass, phpunit::cpuTimeClass, phpunit::memoryClass, phpunit::collectorClass},
    installTelemetry};

}  // namespace
}  // namespace tandem::shortcuts
