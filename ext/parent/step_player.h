// Replays the frames of one step: dispatches its events, writes its output and adds its coverage.
#pragma once

#include <deque>

#include "ext/engine/hook.h"
#include "ext/parent/stream.h"
#include "ext/phpunit/event_codec.h"
#include "ext/phpunit/listeners.h"
#include "supervisor/protocol/step.h"

namespace tandem {

class StepPlayer {
public:
    enum class Mode : std::uint8_t {
        Play,
        Skip,
        /// Plays the step only if it failed. For class hooks that ran once more than they would sequentially.
        IfFailed,
    };

    /// Installs a hook, so the object must stay where it is.
    explicit StepPlayer(ResultStream& stream);

    /// Removes the subscribers that belong in workers. What they emit there is dispatched in their place.
    void keepParentsListeners(const phpunit::Listeners& listeners);

    /// Call with the stream at a StepBegin frame. `test` and `suite` are the parent's own for that step.
    StepEnd step(Mode mode, Value test = {}, Value suite = {});

    /// Takes one frame that is outside any step.
    void frameBetweenSteps(Mode mode);

    void relocate(const std::string& from, const std::string& to) { decoder_.relocate(from, to); }

    /// Why a worker could not run the test at this position of the current class, if it has said so.
    [[nodiscard]] std::optional<std::string> refusalOf(std::uint64_t position) const;
    void forgetRefusals() { refusals_.clear(); }

    /// While this is set, no event reaches a subscriber.
    bool muted = false;

private:
    struct Refusal {
        std::uint64_t count;
        std::string reason;
    };

    const Frame& nextFrame();
    void takeFrame(const Frame& frame);
    void takeRecord(ByteReader bytes);
    void takeOutput(const Frame& frame);
    void dispatchHeld();
    void dispatchNested();
    Answer onDispatch(Call& call);

    ResultStream& stream_;
    phpunit::EventDecoder decoder_;
    Mode mode_ = Mode::Play;
    std::vector<std::function<void()>> postponed_;  ///< In Mode::IfFailed.
    std::map<std::uint64_t, Refusal> refusals_;
    Value held_;  ///< An event that waits for those that the worker's subscribers emitted while handling it.
    std::deque<Value> nested_;
    bool heldWasAborted_ = false;
    std::vector<bool> listenerIsShared_;  ///< For each subscriber that the worker is in.
    int dispatchDepth_ = 0;
};

}  // namespace tandem
