#include "supervisor/run/progress.h"

#include <algorithm>
#include <set>

namespace tandem {
namespace {

/// The estimates of what is left, corrected by how those of the finished units turned out.
double secondsLeft(const RunState& run, const std::vector<Activity>& activities) {
    double estimated = 0;
    double actual = 0;
    for (const Unit& unit : run.units) {
        const auto whole = [&](std::size_t part) { return run.timeline.parts[part].whole; };
        if (std::all_of(unit.parts.begin(), unit.parts.end(), whole)) {
            estimated += unit.seconds;
            for (const std::size_t part : unit.parts) {
                actual += run.timeline.parts[part].seconds;
            }
        }
    }
    if (!run.timingsKnown && estimated == 0) {
        return 0;
    }
    // Timings get a second of trust, so that a few tiny units do not set the pace.
    const double trust = run.timingsKnown ? 1 : 0;
    const double pace = (actual + trust) / (estimated + trust);
    double sum = run.scheduler->unstartedSeconds() * pace;
    double longest = 0;
    for (const Activity& activity : activities) {
        if (activity.unit) {
            const double left = run.units[*activity.unit].seconds * pace - (run.clock.now() - activity.unitSince);
            sum += std::max(left, 0.0);
            longest = std::max(longest, left);
        }
    }
    return std::max(longest, sum / static_cast<double>(activities.size()));
}

}  // namespace

Status statusOf(const RunState& run, const std::vector<Activity>& activities) {
    const Timeline& timeline = run.timeline;
    Status status;
    status.finishedTests = timeline.finishedTests;
    for (const Unit& unit : run.units) {
        for (const std::size_t part : unit.parts) {
            status.tests += run.plan.parts[part].tests;
        }
    }
    status.failures = timeline.failures;
    status.lastFailure = timeline.failedTests.empty() ? "" : timeline.failedTests.back().name;
    status.secondsLeft = secondsLeft(run, activities);
    for (std::size_t index = 0; index < activities.size(); ++index) {
        if (!activities[index].name.empty()) {
            status.busy.push_back({index + 1, activities[index].name, run.clock.now() - activities[index].since});
        }
    }
    return status;
}

std::string obstacleOf(const RunState& run, const std::vector<Activity>& activities) {
    std::set<std::string> locks;
    for (const Activity& activity : activities) {
        if (!activity.unit) {
            continue;
        }
        const Unit& unit = run.units[*activity.unit];
        if (unit.exclusive) {
            return "wait for " + run.plan.parts[unit.parts.front()].key + ", which runs alone";
        }
        if (run.scheduler->holdsUpOthers(*activity.unit)) {
            locks.insert(unit.locks.begin(), unit.locks.end());
        }
    }
    std::string names;
    for (const std::string& lock : locks) {
        names += (names.empty() ? "wait for lock " : ", ") + lock;
    }
    return names.empty() ? "wait for a unit that runs alone" : names;
}

}  // namespace tandem
