#include "supervisor/schedule/scheduler.h"

#include <algorithm>
#include <map>
#include <string_view>

namespace tandem {
namespace {

/// A unit is urgent once each slot's share of the unstarted work is less than this many times its reach.
constexpr double kUrgency = 3;

/// An offer is stale once each slot has, on average, started this many other units.
constexpr std::size_t kOfferRounds = 2;

}  // namespace

Scheduler::Scheduler(const std::vector<Unit>& units, std::size_t slots, bool ordered)
    : nodes_(units.size()), slots_(slots), ordered_(ordered) {
    link(units);
    for (std::size_t unit = 0; unit < nodes_.size(); ++unit) {
        unstartedSeconds_ += nodes_[unit].seconds;
        if (nodes_[unit].exclusive) {
            exclusives_.push_back(unit);
        } else if (nodes_[unit].awaited == 0) {
            admit(unit);
        }
    }
}

void Scheduler::link(const std::vector<Unit>& units) {
    std::map<std::string_view, std::size_t> nextHolders;
    for (std::size_t unit = units.size(); unit-- > 0;) {
        Node& node = nodes_[unit];
        node.seconds = node.reach = units[unit].seconds;
        node.locked = !units[unit].locks.empty();
        node.exclusive = units[unit].exclusive;
        if (node.exclusive) {
            continue;
        }
        for (const std::string& lock : units[unit].locks) {
            const auto [holder, isLast] = nextHolders.try_emplace(lock, unit);
            if (!isLast) {
                const std::size_t follower = std::exchange(holder->second, unit);
                node.followers.push_back(follower);
                node.reach = std::max(node.reach, node.seconds + nodes_[follower].reach);
                ++nodes_[follower].awaited;
            }
        }
    }
}

void Scheduler::admit(std::size_t unit) {
    startable_.insert(unit);
    unoffered_.insert(unit);
    longest_.emplace(-nodes_[unit].reach, unit);
}

std::optional<std::size_t> Scheduler::urgent() const {
    if (ordered_ || longest_.empty()) {
        return std::nullopt;
    }
    const std::size_t unit = longest_.begin()->second;
    const bool isUrgent = nodes_[unit].reach * kUrgency * static_cast<double>(slots_) > unstartedSeconds_;
    return isUrgent ? std::optional(unit) : std::nullopt;
}

std::optional<std::size_t> Scheduler::best() const {
    if (exclusiveRuns_) {
        return std::nullopt;
    }
    if (!exclusives_.empty() && (!ordered_ || startable_.empty() || exclusives_.front() < *startable_.begin())) {
        return running_ == 0 ? std::optional(exclusives_.front()) : std::nullopt;
    }
    if (startable_.empty()) {
        return std::nullopt;
    }
    return urgent().value_or(*startable_.begin());
}

void Scheduler::start(std::size_t unit) {
    Node& node = nodes_[unit];
    if (node.exclusive) {
        exclusives_.pop_front();
        exclusiveRuns_ = true;
    }
    startable_.erase(unit);
    unoffered_.erase(unit);
    longest_.erase({-node.reach, unit});
    node.offeredAt.reset();
    unstartedSeconds_ -= node.seconds;
    ++started_;
    ++running_;
}

void Scheduler::finish(std::size_t unit) {
    --running_;
    exclusiveRuns_ = false;
    for (const std::size_t follower : nodes_[unit].followers) {
        if (--nodes_[follower].awaited == 0) {
            admit(follower);
        }
    }
}

std::optional<std::size_t> Scheduler::offer(std::size_t running) {
    // A worker that frees a lock must be free itself, to carry on with the chain.
    if (ordered_ || exclusiveRuns_ || unoffered_.empty() || holdsUpOthers(running) || urgent()) {
        return std::nullopt;
    }
    const std::size_t unit = *unoffered_.begin();
    if (nodes_[unit].locked) {
        return std::nullopt;
    }
    unoffered_.erase(unit);
    nodes_[unit].offeredAt = started_;
    return unit;
}

void Scheduler::withdraw(std::size_t unit) {
    nodes_[unit].offeredAt.reset();
    unoffered_.insert(unit);
}

bool Scheduler::stale(std::size_t unit) const {
    return started_ - nodes_[unit].offeredAt.value_or(started_) > kOfferRounds * slots_;
}

}  // namespace tandem
