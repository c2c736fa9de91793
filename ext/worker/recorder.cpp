#include "ext/worker/recorder.h"

#include "ext/engine/interrupts.h"
#include "ext/phpunit/internals.h"
#include "ext/phpunit/listeners.h"
#include "ext/phpunit/tree.h"
#include "supervisor/protocol/monotonic.h"

namespace tandem {
namespace {

bool containsAny(std::string_view name, std::initializer_list<std::string_view> pieces) {
    return std::ranges::any_of(pieces,
                               [name](std::string_view piece) { return name.find(piece) != std::string::npos; });
}

void nameTest(std::string& name, zend_object* test) {
    if (phpunit::phpt.describes(test)) {
        name = phpunit::phptFile.of(test).text();
        return;
    }
    name.assign(view(test->ce->name)).append("::").append(phpunit::testMethodName.of(test).text());
    if (Items(phpunit::providedData(test)).size() > 0) {
        constexpr std::size_t kLongest = 200;
        const Value dataName = phpunit::dataName(test);
        name += '#';
        name += dataName.isInteger() ? std::to_string(dataName.integer()) : dataName.text().substr(0, kLongest);
    }
}

}  // namespace

Recorder::Recorder(WorkerLink& link) : link_(link), coverage_(encoder_, [this] { flush(FrameType::Coverage, false); }) {
    phpunit::dispatch.handle([this](Call& call) { return onDispatch(call); });
}

const Recorder::EventKind& Recorder::kindOf(zend_class_entry* event) {
    if (const auto known = kinds_.find(event); known != kinds_.end()) {
        return known->second;
    }
    const std::string_view name = view(event->name);
    const bool listenedTo = briefing_->allEvents || std::ranges::count(briefing_->events, name) > 0;
    const bool parentEmitsIt = containsAny(name, {"ExecutionAborted", "GarbageCollection", "TimeLimitExceeded"});
    const bool isRoutine = containsAny(name, {"\\Prepared", "\\PreparationStarted", "\\Passed", "Finished", "Called"});
    const bool isFailure = containsAny(name, {"\\Failed", "\\Errored", "TestMethodFailed", "TestMethodErrored"});
    const bool silent = isRoutine && !name.ends_with("\\Finished") && !hasDetailedListeners();
    return kinds_[event] = {listenedTo && !parentEmitsIt, briefing_->foreignListeners || !isRoutine, isFailure, silent};
}

Answer Recorder::onDispatch(Call& call) {
    if (call.self() != phpunit::mainDispatcher()) {
        return kRunMethod;
    }
    zend_object* event = Z_OBJ_P(call.argument(0));
    const bool nested = dispatchDepth_ > 0;
    if (nested && !reporting() && view(event->ce->name) == R"(PHPUnit\Event\TestRunner\WarningTriggered)") {
        strayWarnings_.emplace_back(callMethod(event, "message").text());
    }
    if (step_ == StepKind::Build && view(event->ce->name) == R"(PHPUnit\Event\Test\PhpunitErrorTriggered)") {
        buildErrors_.append("\n\n").append(callMethod(event, "message").text());
    }
    const bool sent = reporting() && record(event, nested && outerEventSent_);
    if (nested || !hasForeignListeners_) {
        return kRunMethod;
    }
    outerEventSent_ = sent;
    ++dispatchDepth_;
    try {
        call.proceed();
    } catch (const PhpException&) {
        --dispatchDepth_;
        if (sent) {
            mark(phpunit::Record::Aborted);
        }
        throw;
    }
    --dispatchDepth_;
    return Value();
}

bool Recorder::record(zend_object* event, bool nested) {
    const EventKind& kind = kindOf(event->ce);
    stepFailed_ = stepFailed_ || kind.isFailure;
    if (kind.sent) {
        // Encoding may run PHP code, and must not be left half done.
        const PostponedInterrupts atomic;
        encoder_.bytes().push_back(static_cast<char>(nested ? phpunit::Record::NestedEvent : phpunit::Record::Event));
        encoder_.writeEvent(event, kind.described);
        flush(FrameType::Event, !kind.silent);
    }
    return kind.sent;
}

void Recorder::mark(phpunit::Record record) {
    if (step_ != StepKind::Build) {
        encoder_.bytes().push_back(static_cast<char>(record));
        flush(FrameType::Event);
    }
}

void Recorder::refuse(const phpunit::BuiltClass::Refusal& refusal) {
    encoder_.bytes().push_back(static_cast<char>(phpunit::Record::Refusal));
    putNumber(encoder_.bytes(), refusal.position);
    putNumber(encoder_.bytes(), refusal.count);
    putString(encoder_.bytes(), refusal.reason + buildErrors_);
    flush(FrameType::Event);
}

void Recorder::flush(FrameType type, bool afterOutput) {
    if (inPart_) {
        link_.write(type, encoder_.bytes(), afterOutput);
    }
    encoder_.bytes().clear();
}

void Recorder::beginPart(std::uint64_t part) {
    scratch_.clear();
    putNumber(scratch_, part);
    link_.write(FrameType::PartBegin, scratch_);
    inPart_ = true;
    buildErrors_.clear();
    encoder_.forgetAll();
    coverage_.beginPart();
}

void Recorder::endPart(bool stopped) {
    encoder_.forgetAll();
    link_.write(FrameType::PartEnd, stopped ? kStoppedPart : "");
    inPart_ = false;
}

void Recorder::beginHookStep(StepKind kind, zend_object* suiteValue) {
    beginStep({kind, 0, monotonicNanoseconds(), {}});
    encoder_.beginStep(nullptr, suiteValue);
}

void Recorder::beginTestStep(const phpunit::BuiltClass::Placed& test, zend_object* first) {
    nameTest(testName_, first);
    beginStep({StepKind::Test, test.position, monotonicNanoseconds(), testName_});
    encoder_.beginStep(test.sameName && first == test.test ? first : nullptr, nullptr);
}

void Recorder::beginStep(const StepBegin& step) {
    scratch_.clear();
    step.put(scratch_);
    link_.write(FrameType::StepBegin, scratch_);
    link_.ringIfWanted();
    step_ = step.kind;
    stepFailed_ = false;
}

void Recorder::endStep(bool endsClass) {
    if (WorkerLink::inFork()) {
        // A test's child has come back into PHPUnit, and must not run the tests that follow.
        exitScript(0);
    }
    encoder_.beginStep(nullptr, nullptr);
    scratch_.clear();
    StepEnd{stepFailed_, endsClass, monotonicNanoseconds()}.put(scratch_);
    // A test has ended with an event, which came after its output.
    link_.write(FrameType::StepEnd, scratch_, step_ != StepKind::Test);
    link_.ringIfWanted();
    step_ = StepKind::None;
}

}  // namespace tandem
