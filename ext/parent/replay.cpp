#include "ext/parent/replay.h"

#include "ext/phpunit/errors.h"
#include "ext/phpunit/internals.h"
#include "ext/phpunit/settings.h"

namespace tandem {
namespace {

using PlayMode = StepPlayer::Mode;

std::string whenOf(StepKind step, const std::string& className) {
    switch (step) {
        case StepKind::Build:
            return "while it ran the data providers of " + className;
        case StepKind::BeforeClass:
            return "in a before-class method of " + className;
        case StepKind::AfterClass:
            return "in an after-class method of " + className;
        case StepKind::Test:
            return "while it ran this test";
        default:
            return "between the tests of " + className;
    }
}

}  // namespace

Replay::Replay(ResultStream& stream, StepPlayer& player, std::string root, std::function<void()> start)
    : stream_(stream), player_(player), root_(std::move(root)), start_(std::move(start)) {
    phpunit::beforeClass.handle([this](Call& call) { return beforeClass(call); });
    phpunit::afterClass.handle([this](Call& call) { return afterClass(call); });
    for (Hook* hook : {&phpunit::testRun, &phpunit::phptRun, &phpunit::iterativeRun}) {
        hook->handle([this](Call& call) { return test(call); });
    }
    phpunit::shouldStop.handle([this](Call&) { return stoppedByError_ ? Answer(true) : kRunMethod; });
    phpunit::emitExecutionAborted.handle([this](Call&) {
        stream_.halt();
        return kRunMethod;
    });
}

bool Replay::isCurrent(const zend_object* node) const {
    return current_ < classes_.size() && classes_[current_].node == node;
}

void Replay::beginClass() {
    start_();
    const PlannedClass& planned = classes_[current_];
    partsLeft_ = planned.parts;
    position_ = 0;
    className_ = planned.key;
    untoldCause_.reset();
    toldCause_.clear();
    player_.relocate(planned.recordedRoot, root_);
    player_.forgetRefusals();
}

void Replay::endClass(PlayMode mode) {
    for (Next next = peek(mode); next.kind != Next::End; next = peek(mode)) {
        if (mode == PlayMode::Play) {
            passOver(next);
            continue;
        }
        // Nothing more is decoded, so the steps need not be told apart.
        for (const Frame* frame = stream_.peek(); frame != nullptr && frame->type != FrameType::PartEnd;
             frame = stream_.peek()) {
            if (frame->type == FrameType::Crash && !stream_.halted()) {
                stream_.addFault(crashIn(*frame).message);
            }
            stream_.pop();
        }
    }
    tellCauseAsFault();
    classes_[current_++] = {};
    suiteValue_ = Value();
}

Replay::Next Replay::peek(PlayMode between) {
    while (const Frame* frame = partsLeft_ > 0 ? stream_.peek() : nullptr) {
        if (frame->type == FrameType::StepBegin) {
            const StepBegin step = StepBegin::parse(frame->payload);
            if (step.kind != StepKind::Build) {
                return {Next::Step, step.kind, step.position, {}};
            }
            player_.step(PlayMode::Skip);
        } else if (frame->type == FrameType::Crash) {
            return crashIn(*frame);
        } else if (frame->type == FrameType::PartEnd) {
            stream_.pop();
            --partsLeft_;
        } else {
            player_.frameBetweenSteps(between);
        }
    }
    return {};
}

Replay::Next Replay::crashIn(const Frame& frame) const {
    const Json crash = parseMessage(frame.payload);
    const auto step = crash.at("step").get<StepKind>();
    std::string message = "The worker process " + crash.value("cause", "") + ' ' + whenOf(step, className_) + '.';
    if (std::string words = crash.value("lastWords", ""); words.find_first_not_of(" \n") != std::string::npos) {
        words.erase(words.find_last_not_of(" \n") + 1).erase(0, words.find_first_not_of('\n'));
        message += "\n\n" + words;
    }
    return {Next::Crash, step, crash.at("position"), message};
}

Answer Replay::beforeClass(Call& call) {
    if (!isCurrent(call.self()) || phpunit::isPhpt(call.self())) {
        return kRunMethod;
    }
    beginClass();
    suiteValue_ = call.argument(1);
    const Next next = peek();
    if (next.kind != Next::Step || next.step != StepKind::BeforeClass ||
        !player_.step(PlayMode::Play, {}, suiteValue_).endsClass) {
        return true;
    }
    endClass(PlayMode::Skip);
    return false;
}

Answer Replay::test(Call& call) {
    const bool isFile = isCurrent(call.self());
    if (isFile) {
        beginClass();
    }
    if (current_ == classes_.size() || position_ >= classes_[current_].tests.size() ||
        classes_[current_].tests[position_] != call.self()) {
        throw std::runtime_error("the suite has changed since its tests were shared out; run it without --parallel");
    }
    replayTest(position_++, phpunit::testOfCall(call));
    if (isFile) {
        endClass(PlayMode::Play);
    }
    return Value();
}

void Replay::replayTest(std::uint64_t position, const Value& test) {
    Next next = peek();
    for (; next.kind != Next::End && next.step != StepKind::Test; next = peek()) {
        passOver(next);
    }
    if (next.kind == Next::End || next.position > position) {
        reportMissing(test.object(), position);
    } else if (next.position < position) {
        throw ProtocolError("a test of " + className_ + " was reported twice");
    } else if (next.kind == Next::Step) {
        player_.step(PlayMode::Play, test);
    } else {
        stream_.pop();
        sawCrash_ = true;
        phpunit::reportTestError(test.object(), next.message);
    }
}

/// Takes what a sequential run would not have here: the hooks of a further worker that has part of the class, or a
/// crash outside any test.
void Replay::passOver(const Next& next) {
    if (next.step == StepKind::Test) {
        throw ProtocolError("a test of " + className_ + " was reported twice");
    }
    if (next.kind == Next::Step) {
        if (player_.step(PlayMode::IfFailed, {}, suiteValue_).endsClass) {
            untoldCause_ = "A before-class method of " + className_ + " threw or skipped on a further worker.";
        }
        return;
    }
    stream_.pop();
    sawCrash_ = true;
    if (next.step == StepKind::AfterClass) {
        phpunit::reportAfterClassError(classes_[current_].node, next.message);
    } else {
        tellCauseAsFault();
        untoldCause_ = next.message;
    }
}

/// A crash that has cost no test must fail the run all the same.
void Replay::tellCauseAsFault() {
    if (untoldCause_) {
        stream_.addFault(*std::exchange(untoldCause_, std::nullopt));
    }
}

/// Each cause is one error, on the first test that it kept from running. The others are skipped.
void Replay::reportMissing(zend_object* test, std::uint64_t position) {
    if (stream_.interrupted()) {
        return;
    }
    sawCrash_ = true;
    stoppedByError_ = stream_.error().has_value();
    std::string cause = toldCause_.empty() ? "No worker reported a result for this test." : toldCause_;
    if (const auto refusal = player_.refusalOf(position); refusal || stoppedByError_) {
        cause = stoppedByError_ ? "The run cannot go on: " + *stream_.error() : *refusal;
    } else if (untoldCause_) {
        cause = *std::exchange(untoldCause_, std::nullopt);
        toldCause_.clear();
    }
    if (std::exchange(toldCause_, cause) == cause) {
        phpunit::reportTestSkipped(test, "This test did not run, for the same reason as the one before it.");
    } else {
        phpunit::reportTestError(test, cause);
        // TestDox shows no PHPT test, and compact output leaves errors to a printer that an extension may replace.
        toldStreamError_ = stoppedByError_ && !phpunit::isPhpt(test) && !phpunit::outputIsCompact();
    }
}

Answer Replay::afterClass(Call& call) {
    if (!isCurrent(call.self()) || suiteValue_.isNull()) {
        return kRunMethod;
    }
    const bool stopped = position_ < classes_[current_].tests.size();
    Next next = peek();
    for (; stopped && next.kind != Next::End && next.step != StepKind::AfterClass; next = peek(PlayMode::Skip)) {
        skipTest(next);
    }
    if (next.kind == Next::Step && next.step == StepKind::AfterClass) {
        player_.step(PlayMode::Play);
    } else if (next.kind == Next::Crash) {
        passOver(next);
    }
    endClass(stopped ? PlayMode::Skip : PlayMode::Play);
    return Value();
}

/// Passes what a worker ran beyond the point where the parent has stopped. Later steps may refer to its strings.
void Replay::skipTest(const Next& next) {
    if (next.kind == Next::Crash) {
        stream_.pop();
    } else {
        player_.step(PlayMode::Skip);
    }
}

}  // namespace tandem
