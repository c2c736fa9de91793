#include "ext/worker/part_runner.h"

#include "ext/phpunit/internals.h"
#include "ext/phpunit/listeners.h"
#include "ext/phpunit/settings.h"
#include "supervisor/protocol/hash.h"

namespace tandem {

namespace {

void exportObjects(bool inFull) {
    if (phpunit::exportsObjects.find() != nullptr) {
        phpunit::exportsObjects.set(phpunit::mainEmitter(), inFull);
    }
}

}  // namespace

PartRunner::PartRunner(WorkerLink& link, Library& library, Recorder& recorder)
    : link_(link), library_(library), recorder_(recorder) {
    for (Hook* hook : {&phpunit::testRun, &phpunit::phptRun, &phpunit::iterativeRun}) {
        hook->handle([this](Call& call) { return runTest(call); });
    }
    phpunit::beforeClass.handle([this](Call& call) { return runClassHooks(call, StepKind::BeforeClass); });
    phpunit::afterClass.handle([this](Call& call) { return runClassHooks(call, StepKind::AfterClass); });
    phpunit::shouldStop.handle([this](Call& call) { return shouldStop(call); });
}

void PartRunner::brief(const Briefing& briefing) {
    seed_ = briefing.randomOrder ? std::optional(briefing.seed) : std::nullopt;
    stopsEarly_ = phpunit::mayStopEarly();
    exportsObjects_ = briefing.exportsObjects;
}

void PartRunner::run(const Assignment& assignment, Call& place) {
    recorder_.beginPart(assignment.part);
    recorder_.beginHookStep(StepKind::Build);
    for (const Selection& producers : assignment.producers) {
        runNode(library_.arrange(producers).node, place);
    }
    exportObjects(false);
    auto arrangement = library_.arrange(assignment.selection);
    exportObjects(exportsObjects_);
    for (const auto& refusal : arrangement.refusals) {
        recorder_.refuse(refusal);
    }
    if (seed_) {
        // PHPUnit has seeded every worker alike.
        const auto stream = stableHash(assignment.selection.key, *seed_ + assignment.selection.first);
        callFunction("mt_srand", static_cast<std::uint32_t>(stream));
    }
    recorder_.endStep();

    // PHPUnit's counts here say to stop only if the parent, which counts in suite order, will have stopped too.
    mayStop_ = stopsEarly_ && assignment.part >= latestPart_.value_or(0);
    latestPart_ = std::max(assignment.part, latestPart_.value_or(0));
    tests_.assign(arrangement.tests.begin(), arrangement.tests.end());
    suite_ = arrangement.node.object();
    runNode(arrangement.node, place);
    suite_ = nullptr;
    tests_.clear();
    arrangement = {};
    if (EG(exception) != nullptr) {  // From the destructor of a test that did not run.
        throw PhpException{};
    }
    phpunit::setInterrupted(false);
    recorder_.endPart(std::exchange(stopped_, false));
}

void PartRunner::runNode(const Value& node, Call& place) {
    place.insteadCall(requireMethod(node.object()->ce, "run"), node.object());
}

Answer PartRunner::runTest(Call& call) {
    if (recorder_.step() != StepKind::None || tests_.empty() || tests_.front().test != call.self()) {
        return kRunMethod;
    }
    inRepetitions_ = phpunit::isSuite(call.self());

    recorder_.beginTestStep(tests_.front(), phpunit::testOfCall(call));
    tests_.pop_front();
    call.proceed();
    inRepetitions_ = false;
    endStep(false);
    return Value();
}

Answer PartRunner::runClassHooks(Call& call, StepKind kind) {
    if (call.self() != suite_ || phpunit::isPhpt(suite_)) {
        return kRunMethod;
    }
    const bool before = kind == StepKind::BeforeClass;
    recorder_.beginHookStep(kind, before ? Value(call.argument(1)).object() : nullptr);
    Value result = call.proceed();
    endStep(before && !result.isTrue());
    return result;
}

void PartRunner::endStep(bool endsClass) {
    // A test that sends itself SIGINT interrupts the run, at its place in the suite.
    if (phpunit::isInterrupted()) {
        recorder_.mark(phpunit::Record::Interrupted);
    }
    recorder_.endStep(endsClass);
}

Answer PartRunner::shouldStop(Call& call) {
    if (suite_ == nullptr) {
        return false;
    }
    if (inRepetitions_) {
        recorder_.mark(phpunit::Record::StopCheck);
    } else if (recorder_.step() != StepKind::None) {
        return kRunMethod;
    }
    const bool stops = link_.ring().halted.load() || phpunit::isInterrupted() || (mayStop_ && call.proceed().isTrue());
    stopped_ = stopped_ || stops;
    return stops;
}

}  // namespace tandem
