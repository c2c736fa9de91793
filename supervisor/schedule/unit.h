// Units: the parts that one worker takes at a time.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "supervisor/schedule/plan.h"

namespace tandem {

struct Unit {
    std::vector<std::size_t> parts;
    double seconds = 0;  ///< An estimate.
    std::set<std::string> locks;
    bool exclusive = false;
};

/// The units of the `chosen` parts, in suite order. `seconds` has an estimate for each of `parts`.
std::vector<Unit> gatherUnits(const std::vector<Part>& parts, const std::vector<std::size_t>& chosen,
                              const std::vector<double>& seconds);

}  // namespace tandem
