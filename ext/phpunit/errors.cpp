#include "ext/phpunit/errors.h"

#include <set>

#include "ext/phpunit/internals.h"
#include "ext/phpunit/tree.h"

namespace tandem::phpunit {
namespace {

Value throwableOf(const std::string& message, const std::string& place) {
    constexpr std::string_view kName = R"(Tandem\WorkerError)";
    return construct(throwable.get(), kName, message, message + '\n', place + '\n', Value());
}

void reportOutcome(zend_object* test, const char* outcome, const Value& detail) {
    const Value events = emitter.call();
    const Value value = valueObjectOf(test);
    callMethod(events, "testPreparationStarted", value);
    callMethod(events, "testPrepared", value);
    callMethod(events, outcome, value, detail);
    callMethod(events, "testFinished", value, 0);
}

}  // namespace

void reportTestError(zend_object* test, const std::string& message) {
    const Value value = valueObjectOf(test);
    std::string place(callMethod(value, "file").text());
    if (testCase.describes(test)) {
        place += ':' + std::to_string(callMethod(value, "line").integer());
    }
    reportOutcome(test, "testErrored", throwableOf(message, place));
}

void reportTestSkipped(zend_object* test, const std::string& message) {
    reportOutcome(test, "testSkipped", message);
}

void reportAfterClassError(zend_object* suite, const std::string& message) {
    const Value name = suiteName.of(suite);
    if (emitAfterClassErrored.find() == nullptr) {
        reportRunWarning(message);
        return;
    }
    const zend_class_entry* type = findClass(name.text());
    emitAfterClassErrored.on(
        emitter.call(), name, construct(classMethod.get(), name, "tearDownAfterClass"),
        throwableOf(message, ZSTR_VAL(type->info.user.filename) + (':' + std::to_string(type->info.user.line_start))));
}

void reportRunWarning(const std::string& message) {
    emitRunnerWarning.on(emitter.call(), message);
}

void reportNewRunWarnings(const std::vector<std::string>& messages) {
    if (messages.empty()) {
        return;
    }
    std::set<std::string> reported;
    const auto isNew = [&reported](std::string_view text) {
        return reported.emplace(text.substr(0, text.find('\n'))).second;
    };
    for (const auto warning :
         Items(callMethod(callStatic(results.get(), "result"), "testRunnerTriggeredWarningEvents"))) {
        isNew(callMethod(warning.value, "message").text());
    }
    for (const std::string& message : messages) {
        if (isNew(message)) {
            reportRunWarning(message);
        }
    }
}

}  // namespace tandem::phpunit
