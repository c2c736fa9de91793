// PHPUnit's own loop walks the suite in the parent. Where it would run a test or a class hook, this replays the step
// that a worker ran, so suite events and the decision to stop are PHPUnit's.
#pragma once

#include "ext/parent/plan.h"
#include "ext/parent/step_player.h"

namespace tandem {

class Replay {
public:
    /// Installs hooks, so the object must stay where it is. `start` is called before the first result is needed.
    Replay(ResultStream& stream, StepPlayer& player, std::string root, std::function<void()> start);

    void follow(std::vector<PlannedClass> classes) { classes_ = std::move(classes); }

    /// Whether PHPUnit's loop has come to every class of the plan.
    [[nodiscard]] bool complete() const { return current_ == classes_.size(); }

    /// Whether a worker's death or a missing result has been reported.
    [[nodiscard]] bool sawCrash() const { return sawCrash_; }

    /// Whether a test's error already tells why the run could not go on.
    [[nodiscard]] bool toldStreamError() const { return toldStreamError_; }

private:
    /// What comes next in the current class.
    struct Next {
        enum Kind : std::uint8_t { Step, Crash, End } kind = End;
        StepKind step = StepKind::None;
        std::uint64_t position = 0;
        std::string message;  ///< Of a crash.
    };

    Answer beforeClass(Call& call);
    Answer test(Call& call);
    Answer afterClass(Call& call);
    void replayTest(std::uint64_t position, const Value& test);
    void passOver(const Next& next);
    void skipTest(const Next& next);
    void tellCauseAsFault();
    void reportMissing(zend_object* test, std::uint64_t position);

    [[nodiscard]] bool isCurrent(const zend_object* node) const;
    void beginClass();
    void endClass(StepPlayer::Mode mode);
    Next peek(StepPlayer::Mode between = StepPlayer::Mode::Play);
    [[nodiscard]] Next crashIn(const Frame& frame) const;

    ResultStream& stream_;
    StepPlayer& player_;
    std::string root_;
    std::function<void()> start_;
    std::vector<PlannedClass> classes_;
    std::size_t current_ = 0;
    std::size_t partsLeft_ = 0;
    std::uint64_t position_ = 0;
    std::string className_;
    Value suiteValue_;                        ///< Of the current class, from its before-class methods to its end.
    std::optional<std::string> untoldCause_;  ///< Why the tests that follow may be missing.
    std::string toldCause_;
    bool stoppedByError_ = false;
    bool toldStreamError_ = false;
    bool sawCrash_ = false;
};

}  // namespace tandem
