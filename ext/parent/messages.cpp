#include "ext/parent/messages.h"

#include "ext/parent/shutdown_output.h"
#include "ext/phpunit/briefing.h"
#include "ext/phpunit/coverage.h"
#include "ext/phpunit/internals.h"
#include "ext/phpunit/settings.h"
#include "ext/phpunit/support.h"
#include "supervisor/protocol/version.h"

namespace tandem {
namespace {

template <typename Type>
void setIfGiven(Json& message, const char* field, const std::optional<Type>& value) {
    if (value) {
        message[field] = *value;
    }
}

Briefing briefingFor(const Options& options, const phpunit::Listeners& listeners) {
    Briefing briefing;
    // A recording may be merged with any printer or logger.
    briefing.allEvents = options.record.has_value();
    phpunit::Listeners::forEach([&](zend_object* listener, std::string_view event) {
        briefing.allEvents = briefing.allEvents || event.empty();
        briefing.events.emplace_back(event);
        const bool isForeign = listener->ce->type == ZEND_USER_CLASS && listeners.placementOf(listener, event.empty());
        briefing.foreignListeners = briefing.foreignListeners || isForeign;
        const std::string_view name = view(listener->ce->name);
        briefing.detailedListeners = briefing.detailedListeners || (name.starts_with(R"(PHPUnit\Logging\)") &&
                                                                    !name.starts_with(R"(PHPUnit\Logging\JUnit\)") &&
                                                                    !name.starts_with(R"(PHPUnit\Logging\TestDox\)"));
    });
    briefing.detailedListeners = briefing.detailedListeners || briefing.allEvents || briefing.foreignListeners;
    briefing.exportsObjects =
        phpunit::exportsObjects.find() != nullptr && phpunit::exportsObjects.of(phpunit::mainEmitter()).isTrue();
    briefing.coverage = !phpunit::activeCoverage().isNull();
    briefing.ignoredLines = phpunit::ignoredLines();
    briefing.randomOrder = phpunit::randomSeed().has_value();
    briefing.seed = phpunit::randomSeed().value_or(0);
    return briefing;
}

}  // namespace

Json startMessage(const Options& options, const Strings& arguments, const std::string& root) {
    Json message{{"type", "start"},
                 {"version", kVersion},
                 {"command", launchCommand()},
                 {"environment", launchEnvironment()},
                 {"directory", launchDirectory()},
                 {"root", root},
                 {"workers", options.workerCount()},
                 {"mergedOutput", outputIsMerged()},
                 {"greeting", Greeting{kVersion, arguments, root, options.extensions, options.timeout.has_value()}}};
    setIfGiven(message, "timeout", options.timeout);
    setIfGiven(message, "retryCrashed", options.retryCrashed);
    setIfGiven(message, "recycle", options.recycle);
    setIfGiven(message, "timings", options.timings);
    setIfGiven(message, "record", options.record);
    setIfGiven(message, "trace", options.trace);
    if (options.shard) {
        message["shard"] = {{"index", options.shard->index}, {"count", options.shard->count}};
    }
    if (!options.merge.empty()) {
        message["merge"] = options.merge;
    }
    return message;
}

Json bootstrappedMessage(const Options& options) {
    Json message{{"type", "bootstrapped"}, {"environment", currentEnvironment()}};
    setIfGiven(message, "setup", options.setup);
    setIfGiven(message, "teardown", options.teardown);
    return message;
}

Json planMessage(const Options& options, const phpunit::Listeners& listeners) {
    const Briefing briefing = briefingFor(options, listeners);
    Json message{{"type", "plan"},
                 {"ordered", phpunit::mayStopEarly()},
                 {"identity", {{"PHPUnit", phpunit::versionId()}, {"code coverage", briefing.coverage ? "on" : "off"}}},
                 {"briefing", briefing}};
    setIfGiven(message, "cacheDirectory", phpunit::cacheDirectory());
    return message;
}

Json description(const Options& options, const std::string& root) {
    Json fields{{"root", root},
                {"workers", options.workerCount()},
                {"cacheDirectory", nullptr},
                {"setup", nullptr},
                {"teardown", nullptr}};
    setIfGiven(fields, "cacheDirectory", phpunit::cacheDirectory());
    setIfGiven(fields, "setup", options.setup);
    setIfGiven(fields, "teardown", options.teardown);
    return fields;
}

}  // namespace tandem
