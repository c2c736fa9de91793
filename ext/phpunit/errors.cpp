#include "ext/phpunit/errors.h"

#include "ext/phpunit/internals.h"
#include "ext/phpunit/tree.h"

namespace tandem::phpunit {
namespace {

Value throwableOf(const std::string& message, const std::string& place) {
    constexpr std::string_view kName = R"(Tandem\WorkerError)";
    return construct(throwable.get(), kName, message, message + '\n', place + '\n', Value());
}

}  // namespace

void reportTestError(zend_object* test, const std::string& message) {
    const Value events = emitter.call();
    const Value value = valueObjectOf(test);
    std::string place(callMethod(value, "file").text());
    if (testCase.describes(test)) {
        place += ':' + std::to_string(callMethod(value, "line").integer());
    }
    callMethod(events, "testPreparationStarted", value);
    callMethod(events, "testPrepared", value);
    callMethod(events, "testErrored", value, throwableOf(message, place));
    callMethod(events, "testFinished", value, 0);
}

void reportClassError(zend_object* suite, bool before, const std::string& message) {
    Method& emit = before ? emitBeforeClassErrored : emitAfterClassErrored;
    const Value name = suiteName.of(suite);
    if (emit.find() == nullptr) {
        reportRunWarning(message);
        return;
    }
    const zend_class_entry* type = findClass(name.text());
    emit.on(
        emitter.call(), name, construct(classMethod.get(), name, before ? "setUpBeforeClass" : "tearDownAfterClass"),
        throwableOf(message, ZSTR_VAL(type->info.user.filename) + (':' + std::to_string(type->info.user.line_start))));
}

void reportRunWarning(const std::string& message) {
    emitRunnerWarning.on(emitter.call(), message);
}

}  // namespace tandem::phpunit
