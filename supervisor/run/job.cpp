#include "supervisor/run/job.h"

#include <algorithm>

#include "supervisor/protocol/message.h"
#include "supervisor/results/text.h"

namespace tandem {
namespace {

constexpr std::size_t kCrashOutputLimit = std::size_t{8} << 10;
constexpr double kSlowTestSeconds = 0.1;

std::string withoutSpace(std::string text) {
    std::erase_if(text, [](char each) { return each == ' ' || each == '\n' || each == '\r' || each == '\t'; });
    return text;
}

}  // namespace

std::string joinLastWords(std::string output, const std::string& lastWords) {
    if (withoutSpace(output).find(withoutSpace(lastWords)) != std::string::npos) {
        return output;
    }
    if (!output.empty() && output.back() != '\n') {
        output += '\n';
    }
    return output + lastWords;
}

Job::Job(RunState& run, std::size_t unit, std::size_t slot)
    : run_(&run),
      unit_(unit),
      slot_(slot),
      startedAt_(run.clock.now()),
      next_(part().first),
      step_(*run.spool),
      stepOutput_(kCrashOutputLimit) {}

Assignment Job::assignment() const {
    return {parts(), resumed_ ? std::optional(Place{number(), next_}) : std::nullopt, crashed_};
}

std::string Job::activity() const {
    return visit_ && visit_->step == StepKind::Test ? visit_->test : part().key;
}

Job::Visit& Job::visit() {
    if (!visit_) {
        throw ProtocolError("a frame outside any part");
    }
    return *visit_;
}

void Job::take(Frame frame, std::size_t worker) {
    if (frame.type == FrameType::PartBegin) {
        beginPart(frame, worker);
        return;
    }
    const bool inStep = visit().step != StepKind::None;
    if (frame.type == FrameType::StepEnd
            ? !inStep
            : inStep && (frame.type == FrameType::StepBegin || frame.type == FrameType::PartEnd)) {
        throw ProtocolError("a step that does not begin and end in turn");
    }
    switch (frame.type) {
        case FrameType::StepBegin:
            beginStep(StepBegin::parse(frame.payload));
            step_.append(frame);
            break;
        case FrameType::StepEnd:
            endStep(StepEnd::parse(frame.payload));
            step_.append(frame);
            run_->order->backlog(number()).splice(step_);
            break;
        case FrameType::PartEnd:
            finishPart(run_->halted || frame.payload == kStoppedPart);
            break;
        case FrameType::Stdout:
        case FrameType::Stderr:
            stepOutput_.append(inStep ? frame.payload : "");
            [[fallthrough]];
        case FrameType::Event:
        case FrameType::Coverage:
            (inStep ? step_ : run_->order->backlog(number())).append(frame);
            break;
        default:
            throw ProtocolError("a frame of a type that workers do not send");
    }
}

void Job::beginPart(Frame frame, std::size_t worker) {
    if (inPart() || finished() || ByteReader(frame.payload).number() != number()) {
        throw ProtocolError("a part that was not due");
    }
    const double now = run_->clock.now();
    visit_ = Visit{{Span::Kind::Part, slot_, worker, now, now, number()}, now};
    run_->order->backlog(number()).append(frame);
}

void Job::beginStep(const StepBegin& step) {
    Visit& current = visit();
    current.changed = run_->clock.at(step.nanoseconds);
    if (!std::exchange(current.stepped, true)) {
        current.span.start = current.changed;  // Frames are read late, and only steps say when they were written.
    }
    current.step = step.kind;
    current.position = step.position;
    current.test = step.name;
}

void Job::endStep(const StepEnd& step) {
    Visit& current = visit();
    const double start = std::exchange(current.changed, run_->clock.at(step.nanoseconds));
    Timeline& timeline = run_->timeline;
    if (current.step == StepKind::Test && current.changed - start >= kSlowTestSeconds &&
        timeline.slowTests++ < Timeline::kMostNames) {
        timeline.spans.push_back(
            {Span::Kind::SlowTest, slot_, current.span.worker, start, current.changed, number(), 1, current.test});
    }
    countTest(step.failed);
    current.span.tests += current.step == StepKind::Test ? 1 : 0;
    current.step = StepKind::None;
    classEnded_ = classEnded_ || step.endsClass;
    stepOutput_.clear();
}

void Job::finishPart(bool stopped) {
    const bool cutShort = stopped && testsRemain();
    run_->cutShort = run_->cutShort || cutShort;
    run_->timeline.parts[number()].whole = !partCrashed_ && !cutShort;
    leavePart(visit().changed);
    endPart();
}

void Job::countTest(bool failed) {
    Timeline& timeline = run_->timeline;
    if (failed && timeline.failures++ < Timeline::kMostNames) {
        timeline.failedTests.push_back({activity(), number(), visit().span.worker});
    }
    if (visit().step == StepKind::Test) {
        ++timeline.finishedTests;
        next_ = std::max(next_, visit().position) + 1;
    }
}

void Job::crash(const Crash& crash) {
    const Visit current = visit();
    const bool inTest = current.step == StepKind::Test;
    const Place place{number(), inTest ? std::max(next_, current.position) : next_};
    const double now = run_->clock.now();
    run_->timeline.spans.push_back(
        {Span::Kind::Crash, slot_, current.span.worker, now, now, number(), 0, activity() + ": " + crash.cause});
    step_.clear();
    resumed_ = partCrashed_ = true;

    // With no test left to run, a retry would pass without repeating what crashed.
    const bool repeatable = current.step != StepKind::AfterClass && (inTest || testsRemain());
    bool resumes = true;
    if (crash.retriable && repeatable && retried_ != place) {
        run_->say("the worker " + crash.cause + " in " + printable(activity()) +
                  "; trying once more on a fresh worker");
        retried_ = place;
        next_ = place.position;
    } else {
        reportCrash(crash, place);
        resumes = (inTest || (current.step == StepKind::None && current.span.tests > 0)) && testsRemain();
    }
    leavePart(now);
    if (!resumes) {
        endPart();
    }
}

void Job::reportCrash(const Crash& crash, Place place) {
    const Json report{{"step", visit().step},
                      {"position", place.position},
                      {"cause", crash.cause},
                      {"lastWords", joinLastWords(stepOutput_.take(), crash.lastWords)}};
    run_->order->backlog(number()).append({FrameType::Crash, messagePayload(report)});
    if (visit().step == StepKind::Test) {
        crashed_.push_back(place);
    }
    countTest(true);
}

void Job::leavePart(double time) {
    Span span = visit().span;
    span.end = std::max(span.start, time);
    run_->timeline.parts[number()].seconds += span.end - span.start;
    run_->timeline.spans.push_back(std::move(span));
    stepOutput_.clear();
    visit_.reset();
}

void Job::endPart() {
    run_->order->close(number());
    ++index_;
    classEnded_ = partCrashed_ = false;
    next_ = finished() ? 0 : part().first;
}

void Job::giveUp() {
    step_.clear();
    if (inPart()) {
        leavePart(run_->clock.now());
    }
    while (!finished()) {
        endPart();
    }
}

}  // namespace tandem
