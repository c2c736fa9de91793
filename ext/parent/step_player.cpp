#include "ext/parent/step_player.h"

#include "ext/phpunit/coverage.h"
#include "ext/phpunit/internals.h"
#include "ext/shortcuts/shortcuts.h"

namespace tandem {
namespace {

void dispatchEvent(const Value& event) {
    phpunit::dispatch.on(phpunit::mainDispatcher(), event);
}

}  // namespace

StepPlayer::StepPlayer(ResultStream& stream) : stream_(stream) {
    phpunit::dispatch.handle([this](Call& call) { return onDispatch(call); });
}

void StepPlayer::keepParentsListeners(const phpunit::Listeners& listeners) {
    phpunit::Listeners::edit([&](const Value& registered, std::string_view event) {
        Value kept = Value::emptyArray();
        bool workerMayEmit = false;
        const auto dispatchNestedHere = [&] {
            if (std::exchange(workerMayEmit, false)) {
                kept.push(phpunit::nativeListener([this](zend_object*) { dispatchNested(); }));
            }
        };
        for (const auto listener : Items(registered)) {
            const auto placement = listeners.placementOf(listener.object(), event.empty());
            if (!placement) {
                dispatchNestedHere();
            }
            workerMayEmit = workerMayEmit || placement.value_or(Placement::Parent) != Placement::Parent;
            // Providers run in the parent too, and may need what a subscriber prepares for them.
            if (placement != Placement::Worker || event.find("DataProvider") != std::string::npos) {
                kept.push(listener.value);
            }
        }
        dispatchNestedHere();
        return kept;
    });
}

Answer StepPlayer::onDispatch(Call& call) {
    if (muted) {
        return Value();
    }
    // A subscriber that runs on both sides emits the same event twice. The worker's has the test's own stack.
    if (!nested_.empty() && dispatchDepth_++ > 0 && nested_.front().object()->ce == Z_OBJCE_P(call.argument(0))) {
        std::move(nested_.front()).moveTo(call.argument(0));
        nested_.pop_front();
    }
    return kRunMethod;
}

void StepPlayer::dispatchNested() {
    for (const Value& event : std::exchange(nested_, {})) {
        dispatchEvent(event);
    }
}

void StepPlayer::dispatchHeld() {
    if (held_.isNull()) {
        return;
    }
    const bool aborted = std::exchange(heldWasAborted_, false);
    dispatchDepth_ = 0;
    try {
        dispatchEvent(std::exchange(held_, Value()));
    } catch (const PhpException&) {
        if (!aborted || zend_is_unwind_exit(EG(exception))) {
            throw;
        }
        // In the worker the exception went on into the test, and the events that follow tell the outcome.
        takeException();
    }
    dispatchNested();
}

const Frame& StepPlayer::nextFrame() {
    const Frame* frame = stream_.peek();
    if (frame == nullptr) {
        throw ProtocolError(stream_.error().value_or("the results end in the middle of a test"));
    }
    return *frame;
}

StepEnd StepPlayer::step(Mode mode, Value test, Value suite) {
    stream_.pop();
    mode_ = mode;
    decoder_.beginStep(std::move(test), std::move(suite));
    while (nextFrame().type != FrameType::StepEnd) {
        takeFrame(nextFrame());
    }
    const StepEnd end = StepEnd::parse(nextFrame().payload);
    stream_.pop();
    dispatchHeld();
    for (const auto& action : std::exchange(postponed_, {})) {
        if (end.failed) {
            action();
        }
    }
    decoder_.beginStep({}, {});
    return end;
}

void StepPlayer::frameBetweenSteps(Mode mode) {
    mode_ = mode;
    if (nextFrame().type == FrameType::PartBegin) {
        decoder_.forgetAll();
        listenerIsShared_.clear();
        stream_.pop();
    } else {
        takeFrame(nextFrame());
        dispatchHeld();
    }
}

void StepPlayer::takeFrame(const Frame& frame) {
    if (frame.type == FrameType::Event) {
        takeRecord(ByteReader(frame.payload));
    } else if (frame.type == FrameType::Coverage) {
        dispatchHeld();
        ByteReader bytes(frame.payload);
        phpunit::receiveCoverage(decoder_, bytes, mode_ == Mode::Play);
    } else if (frame.type == FrameType::Stdout || frame.type == FrameType::Stderr) {
        takeOutput(frame);
    } else {
        throw ProtocolError("a frame is out of place in the results");
    }
    stream_.pop();
}

void StepPlayer::takeOutput(const Frame& frame) {
    if (mode_ == Mode::Skip || std::ranges::count(listenerIsShared_, true) > 0) {
        return;
    }
    if (listenerIsShared_.empty()) {
        dispatchHeld();
    }
    auto print = [descriptor = frame.type == FrameType::Stdout ? STDOUT_FILENO : STDERR_FILENO,
                  text = decoder_.relocated(frame.payload)] {
        flushPrinters();
        writeAll(descriptor, text);
    };
    if (mode_ == Mode::Play) {
        print();
    } else {
        postponed_.emplace_back(std::move(print));
    }
}

void StepPlayer::takeRecord(ByteReader bytes) {
    using phpunit::Record;
    switch (const auto record = static_cast<Record>(bytes.byte())) {
        case Record::Event:
        case Record::NestedEvent: {
            Value event = decoder_.readEvent(bytes, mode_ == Mode::Skip);
            if (mode_ == Mode::IfFailed && !view(event.object()->ce->name).starts_with(R"(PHPUnit\Event\TestSuite\)")) {
                postponed_.emplace_back([event] { dispatchEvent(event); });
            } else if (mode_ == Mode::Play && record == Record::NestedEvent && !held_.isNull()) {
                nested_.push_back(std::move(event));
            } else if (mode_ == Mode::Play) {
                dispatchHeld();
                held_ = std::move(event);
            }
            return;
        }
        case Record::Aborted:
            heldWasAborted_ = !held_.isNull();
            return;
        case Record::EnterListener:
        case Record::EnterShared:
            listenerIsShared_.push_back(record == Record::EnterShared);
            return;
        case Record::LeaveListener:
            listenerIsShared_.resize(std::max<std::size_t>(listenerIsShared_.size(), 1) - 1);
            return;
        case Record::StopCheck:
            dispatchHeld();
            if (mode_ == Mode::Play && phpunit::shouldStop.call().isTrue()) {
                phpunit::emitExecutionAborted.on(phpunit::emitter.call());
                mode_ = Mode::Skip;
            }
            return;
        case Record::Interrupted:
            if (mode_ == Mode::Play) {
                stream_.interruptFromWorker();
            }
            return;
        case Record::Refusal: {
            const std::uint64_t position = bytes.number();
            refusals_[position] = {bytes.number(), std::string(bytes.string())};
            return;
        }
    }
    throw ProtocolError("unknown kind of record in the results");
}

std::optional<std::string> StepPlayer::refusalOf(std::uint64_t position) const {
    auto refusal = refusals_.upper_bound(position);
    if (refusal == refusals_.begin()) {
        return std::nullopt;
    }
    --refusal;
    return position - refusal->first < refusal->second.count ? std::optional(refusal->second.reason) : std::nullopt;
}

}  // namespace tandem
