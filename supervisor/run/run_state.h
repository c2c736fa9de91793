// What the pieces of one run share.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "supervisor/process/clock.h"
#include "supervisor/results/outcome.h"
#include "supervisor/results/suite_order.h"
#include "supervisor/results/timeline.h"
#include "supervisor/run/dialect.h"
#include "supervisor/run/settings.h"
#include "supervisor/schedule/scheduler.h"

namespace tandem {

struct RunState {
    Settings settings;
    SlotCommands commands;
    Clock clock;

    Plan plan;
    std::vector<Unit> units;               ///< Of this shard.
    std::unique_ptr<Scheduler> scheduler;  ///< There once the plan is.
    std::unique_ptr<Spool> spool;
    std::unique_ptr<SuiteOrder> order;  ///< There once the plan is.

    Timeline timeline;
    Outcome outcome;
    std::size_t workersStarted = 0;
    bool anyWorkerWasReady = false;
    bool timingsKnown = false;
    bool halted = false;
    bool cutShort = false;  ///< Some part ended before its last test, or had not ended at the halt.

    Callback wake;
    std::function<void(const std::string&)> fail;
    std::function<void(const std::string&)> say;  ///< One of Tandem's own messages, to stderr.

    /// Whether every worker is to stop as soon as it is idle.
    [[nodiscard]] bool closing() const { return halted || (scheduler && scheduler->allFinished()); }
    /// Whether a further worker could still get a unit.
    [[nodiscard]] bool wantsWorkers() const { return !halted && !(scheduler && scheduler->allStarted()); }
};

}  // namespace tandem
