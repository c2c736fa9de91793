// Turns what happens in a worker into frames: steps, events and coverage.
#pragma once

#include <unordered_map>

#include "ext/phpunit/briefing.h"
#include "ext/phpunit/built_class.h"
#include "ext/phpunit/coverage.h"
#include "ext/phpunit/event_codec.h"
#include "ext/worker/link.h"
#include "supervisor/protocol/step.h"

namespace tandem {

class Recorder {
public:
    /// Installs hooks, so the object must stay where it is.
    explicit Recorder(WorkerLink& link);

    void brief(const Briefing& briefing) { briefing_ = briefing; }

    /// A subscriber other than PHPUnit's own runs in this worker.
    void noteListener() { hasForeignListeners_ = true; }

    /// What subscribers have warned of outside any step, as by throwing when a suite finished.
    [[nodiscard]] const std::vector<std::string>& strayWarnings() const { return strayWarnings_; }

    void beginPart(std::uint64_t part);
    void endPart(bool stopped);

    void beginHookStep(StepKind kind, zend_object* suiteValue = nullptr);
    /// `first` is the test itself, or its first repetition.
    void beginTestStep(const phpunit::BuiltClass::Placed& test, zend_object* first);
    void endStep(bool endsClass = false);
    [[nodiscard]] StepKind step() const { return step_; }

    void mark(phpunit::Record record);
    void refuse(const phpunit::BuiltClass::Refusal& refusal);

    /// Whether the parent is sent events of this class. Before the briefing, any may be.
    bool sends(zend_class_entry* event) { return !briefing_ || kindOf(event).sent; }

    [[nodiscard]] bool hasForeignListeners() const {
        return hasForeignListeners_ || !briefing_ || briefing_->foreignListeners;
    }

    [[nodiscard]] bool hasDetailedListeners() const { return hasForeignListeners() || briefing_->detailedListeners; }

private:
    struct EventKind {
        bool sent;
        bool described;  ///< A report may show the data of its test.
        bool isFailure;
        bool silent;  ///< The parent prints nothing for it, so raw output may come before or after.
    };

    Answer onDispatch(Call& call);
    bool record(zend_object* event, bool nested);
    const EventKind& kindOf(zend_class_entry* event);
    void beginStep(const StepBegin& step);
    void flush(FrameType type, bool afterOutput = true);
    [[nodiscard]] bool reporting() const { return step_ != StepKind::None && step_ != StepKind::Build; }

    WorkerLink& link_;
    phpunit::EventEncoder encoder_;
    phpunit::CoverageSender coverage_;
    std::optional<Briefing> briefing_;
    std::unordered_map<zend_class_entry*, EventKind> kinds_;
    bool inPart_ = false;
    StepKind step_ = StepKind::None;
    bool stepFailed_ = false;
    bool hasForeignListeners_ = false;

    int dispatchDepth_ = 0;
    bool outerEventSent_ = false;
    std::vector<std::string> strayWarnings_;
    std::string buildErrors_;  ///< Such as the exception of a provider that throws only here.
    std::string testName_;
    std::string scratch_;
};

}  // namespace tandem
