// One unit's way through one worker or, after crashes, several. It checks the order of their frames, lets only whole
// steps through, and decides what a crash costs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "supervisor/protocol/step.h"
#include "supervisor/results/tail.h"
#include "supervisor/run/run_state.h"

namespace tandem {

/// A worker's death inside a part.
struct Crash {
    std::string cause;      ///< Completes "The worker ...".
    std::string lastWords;  ///< Beside its output.
    bool retriable = false;
};

class Job {
public:
    Job(RunState& run, std::size_t unit, std::size_t slot);

    [[nodiscard]] std::size_t unit() const { return unit_; }
    [[nodiscard]] bool finished() const { return index_ == parts().size(); }
    [[nodiscard]] bool inPart() const { return visit_.has_value(); }
    /// What is left to do.
    [[nodiscard]] Assignment assignment() const;

    /// The test in flight, or else the part, for people. Only while inPart().
    [[nodiscard]] std::string activity() const;
    /// When the last step began or ended. Only while inPart().
    [[nodiscard]] double activeSince() const { return visit_ ? visit_->changed : 0; }

    [[nodiscard]] double startedAt() const { return startedAt_; }

    /// Takes the next frame from worker process number `worker`. Throws ProtocolError if it is out of place.
    void take(Frame frame, std::size_t worker);
    /// Only while inPart().
    void crash(const Crash& crash);
    /// Notes that a worker died between parts.
    void interruptBetweenParts() { resumed_ = resumed_ || index_ > 0; }
    /// Ends the remaining parts without running them.
    void giveUp();

private:
    /// One worker's time in one part.
    struct Visit {
        Span span;
        double changed = 0;
        bool stepped = false;
        StepKind step = StepKind::None;
        std::uint64_t position = 0;
        std::string test{};
    };

    [[nodiscard]] const std::vector<std::size_t>& parts() const { return run_->units[unit_].parts; }
    [[nodiscard]] std::size_t number() const { return parts()[index_]; }
    [[nodiscard]] const Part& part() const { return run_->plan.parts[number()]; }
    [[nodiscard]] bool testsRemain() const { return !classEnded_ && next_ < part().first + part().tests; }
    Visit& visit();

    void beginPart(Frame frame, std::size_t worker);
    void beginStep(const StepBegin& step);
    void endStep(const StepEnd& step);
    void finishPart(bool stopped);
    void countTest(bool failed);
    void reportCrash(const Crash& crash, Place place);
    void leavePart(double time);
    void endPart();

    RunState* run_;
    std::size_t unit_;
    std::size_t slot_;
    double startedAt_;
    std::size_t index_ = 0;  ///< Among the unit's parts.
    std::uint64_t next_;     ///< The first unfinished position.
    bool classEnded_ = false;
    bool partCrashed_ = false;
    bool resumed_ = false;
    std::optional<Visit> visit_;
    Backlog step_;
    Tail stepOutput_;
    std::vector<Place> crashed_;
    std::optional<Place> retried_;
};

/// The output of a step that crashed, and then the worker's last words unless the output has them already.
std::string joinLastWords(std::string output, const std::string& lastWords);

}  // namespace tandem
