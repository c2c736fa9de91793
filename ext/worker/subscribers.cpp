#include "ext/worker/subscribers.h"

#include "ext/phpunit/internals.h"

namespace tandem {
namespace {

/// Those of PHPUnit's own whose state a running test reads or feels.
bool testsNeed(const zend_object* listener) {
    const std::string_view name = view(listener->ce->name);
    return name.starts_with(R"(PHPUnit\TestRunner\TestResult\)") ||
           name.starts_with(R"(PHPUnit\Runner\DeprecationCollector\)") ||
           name.starts_with(R"(PHPUnit\Runner\GarbageCollection\)");
}

bool endsRun(std::string_view event) {
    return event == R"(PHPUnit\Event\TestRunner\ExecutionFinished)" ||
           event == R"(PHPUnit\Event\TestRunner\Finished)" || event == R"(PHPUnit\Event\Application\Finished)";
}

/// Marks the stretch of output that is a subscriber's.
class ListenerOutput {
public:
    ListenerOutput(Recorder& recorder, bool shared)
        : recorder_(recorder),
          buffer_(shared ? OG(active) : nullptr),
          used_(buffer_ != nullptr ? buffer_->buffer.used : 0) {
        recorder_.mark(shared ? phpunit::Record::EnterShared : phpunit::Record::EnterListener);
    }

    void end() {
        if (buffer_ != nullptr && buffer_ == OG(active)) {
            buffer_->buffer.used = std::min(buffer_->buffer.used, used_);
        }
        recorder_.mark(phpunit::Record::LeaveListener);
    }

private:
    Recorder& recorder_;
    php_output_handler* buffer_;  ///< The test's, which takes what the subscriber echoes.
    std::size_t used_;
};

Value withMarkedOutput(const Value& listener, const char* method, bool shared, Recorder& recorder) {
    return phpunit::nativeListener([listener, method, shared, &recorder](zend_object* event) {
        ListenerOutput output(recorder, shared);
        try {
            callMethod(listener, method, event);
        } catch (const PhpException&) {
            output.end();
            throw;
        }
        output.end();
    });
}

}  // namespace

void keepWorkersListeners(const phpunit::Listeners& listeners, Recorder& recorder) {
    phpunit::Listeners::edit([&](const Value& registered, std::string_view event) {
        Value kept = Value::emptyArray();
        for (const auto listener : Items(registered)) {
            const auto placement = listeners.placementOf(listener.object(), event.empty());
            if (!placement && testsNeed(listener.object())) {
                kept.push(listener.value);
            } else if (placement == Placement::Worker || (placement == Placement::Both && !endsRun(event))) {
                recorder.noteListener();
                kept.push(withMarkedOutput(listener.value, event.empty() ? "trace" : "notify",
                                           placement == Placement::Both, recorder));
            }
        }
        return kept;
    });
}

bool listenersNeedWholeSuite(bool sealed) {
    if (!sealed) {
        // PHPUnit 10 loads the suite before it bootstraps extensions.
        return phpunit::Listeners::anyForeign();
    }
    bool needed = false;
    phpunit::Listeners::forEach([&needed](zend_object* listener, std::string_view event) {
        const bool carriesSuite = event.empty() || event == R"(PHPUnit\Event\TestRunner\ExecutionStarted)" ||
                                  event.starts_with(R"(PHPUnit\Event\TestSuite\)");
        needed = needed || (carriesSuite && !testsNeed(listener));
    });
    return needed;
}

}  // namespace tandem
