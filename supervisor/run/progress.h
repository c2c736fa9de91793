// How far a run has come, for the status and the trace.
#pragma once

#include <string>
#include <vector>

#include "supervisor/results/activity.h"
#include "supervisor/results/status.h"
#include "supervisor/run/run_state.h"

namespace tandem {

/// `activities` has one entry for each slot. The plan must be known.
Status statusOf(const RunState& run, const std::vector<Activity>& activities);

/// Why no unit can start although some are left.
std::string obstacleOf(const RunState& run, const std::vector<Activity>& activities);

}  // namespace tandem
