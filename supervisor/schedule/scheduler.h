// Decides which unit runs next. It knows no process, clock or terminal, and each decision takes O(log n).
#pragma once

#include <deque>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "supervisor/schedule/unit.h"

namespace tandem {

/// Units go in suite order, so that results flow, except that one which is long against the remaining work goes
/// first. Holders of a lock form a chain in suite order, so none starves, and count as long as the rest of their chain.
/// Exclusive units go before all others, when no worker has to be waited for.
///
/// If `ordered`, length is ignored, an exclusive unit keeps its place, and nothing is offered.
class Scheduler {
public:
    Scheduler(const std::vector<Unit>& units, std::size_t slots, bool ordered);

    /// The best unit that may start now. It may be on offer.
    [[nodiscard]] std::optional<std::size_t> best() const;
    /// Starts a unit that best() named or that is on offer.
    void start(std::size_t unit);
    void finish(std::size_t unit);

    /// Picks a unit for the worker of `running` to go on with. Gives none where it matters who is free first.
    std::optional<std::size_t> offer(std::size_t running);
    void withdraw(std::size_t unit);
    [[nodiscard]] bool offered(std::size_t unit) const { return nodes_[unit].offeredAt.has_value(); }
    /// Whether so many units have overtaken this offer that it should go to another worker.
    [[nodiscard]] bool stale(std::size_t unit) const;

    /// Whether other units need a lock after this one.
    [[nodiscard]] bool holdsUpOthers(std::size_t unit) const { return !nodes_[unit].followers.empty(); }
    [[nodiscard]] bool allStarted() const { return started_ == nodes_.size(); }
    [[nodiscard]] bool allFinished() const { return allStarted() && running_ == 0; }
    [[nodiscard]] double unstartedSeconds() const { return unstartedSeconds_; }

private:
    struct Node {
        double seconds = 0;
        double reach = 0;  ///< Its own seconds and those of the longest chain that waits for it.
        bool locked = false;
        bool exclusive = false;
        std::size_t awaited = 0;  ///< Unfinished units just before it in its chains.
        std::vector<std::size_t> followers;
        std::optional<std::size_t> offeredAt;  ///< How many units had started by then.
    };

    void link(const std::vector<Unit>& units);
    void admit(std::size_t unit);
    [[nodiscard]] std::optional<std::size_t> urgent() const;

    std::vector<Node> nodes_;
    std::size_t slots_;
    bool ordered_;
    std::deque<std::size_t> exclusives_;
    std::set<std::size_t> startable_;
    std::set<std::size_t> unoffered_;                   ///< Among the startable.
    std::set<std::pair<double, std::size_t>> longest_;  ///< The startable, by negated reach.
    double unstartedSeconds_ = 0;
    std::size_t started_ = 0;
    std::size_t running_ = 0;
    bool exclusiveRuns_ = false;
};

}  // namespace tandem
