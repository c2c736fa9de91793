// A place for one worker: starts it, feeds it, watches it, and replaces it when it dies or is due for recycling.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "supervisor/results/activity.h"
#include "supervisor/run/job.h"
#include "supervisor/run/slot_preparation.h"
#include "supervisor/run/worker.h"

namespace tandem {

class Slot : Pinned {
public:
    Slot(Loop& loop, Dialect& dialect, RunState& run, std::size_t number);

    /// Takes whatever steps are due. Only an `admitted` slot is set up and boots its worker.
    void advance(bool admitted);
    /// Whether the slot has no process left, and will start none.
    [[nodiscard]] bool finished() const { return finished_; }

    /// When the slot was opened, until its first worker is ready.
    [[nodiscard]] std::optional<double> openingSince() const { return openingSince_; }
    [[nodiscard]] bool idle() const;
    /// Starts a unit that is not on offer. Only while idle().
    void assign(std::size_t unit);
    /// Notes for the trace that the idle slot is kept waiting, or with an empty `obstacle` that it no longer is.
    void noteWait(const std::string& obstacle);
    /// Offers the busy worker its next unit, if it has none yet and the scheduler has one.
    void makeOffer();
    [[nodiscard]] std::optional<std::size_t> offer() const { return offer_; }
    /// Ends the offer: either the scheduler has the unit back, or the worker has taken it.
    void settleOffer();

    void halt();
    /// Deaths are no longer crashes. Unless `patient`, KILL follows after the grace period.
    void interrupt(int signal, bool patient);
    /// Like an interrupt by TERM, but an idle worker may shut down in its own way.
    void windUp();
    /// Signals all of the slot's processes.
    void signal(int signal);

    [[nodiscard]] Activity activity() const;

private:
    void spawn();
    void feed();
    void onFrame(Frame frame);
    void onDone();
    void retireJob();
    void bury(const Worker::Death& death);
    void onDeathOutsidePart(const Worker::Death& death);
    [[nodiscard]] bool dueForRecycling(std::size_t further) const;
    [[nodiscard]] double timeLimit() const;
    void armWatchdog();
    void onWatchdog();

    Loop& loop_;
    Dialect& dialect_;
    RunState& run_;
    std::size_t number_;
    std::optional<double> openingSince_;
    std::string token_;
    std::deque<Job> jobs_;  ///< The one in hand, and an offer that is known to be taken.
    std::size_t jobsSent_ = 0;
    std::optional<std::size_t> offer_;
    bool outrun_ = false;  ///< An offer went stale during the job in hand.
    std::size_t unitsRun_ = 0;
    std::size_t deathsInARow_ = 0;
    std::optional<double> namedAsSlow_;  ///< When the activity began that was last named on stderr.
    bool interrupted_ = false;
    bool finished_ = false;
    std::optional<Span> wait_;
    Timer watchdog_;
    SlotPreparation preparation_;
    std::unique_ptr<Worker> worker_;
};

}  // namespace tandem
