// How long each key took in earlier runs, and the estimates that follow from it.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "supervisor/schedule/plan.h"

namespace tandem {

struct Measure {
    std::uint64_t tests = 0;
    double seconds = 0;

    bool operator==(const Measure&) const = default;
};

/// A run with fewer tests may be a filter or a class that has shrunk, so it is kept beside the largest.
struct Timing {
    Measure largest;
    Measure smaller;  ///< The latest run with fewer tests, if there was one since.

    void update(Measure measure);
    bool operator==(const Timing&) const = default;
};

using Timings = std::map<std::string, Timing>;

/// The expected seconds of each key in `parts`. An unknown key gets the known keys' mean for each of its tests.
std::map<std::string, Measure> estimateKeys(const std::vector<Part>& parts, const Timings& timings);

/// The expected seconds of each part. A slice gets its share of its key by test count.
std::vector<double> estimateParts(const std::vector<Part>& parts, const Timings& timings);

}  // namespace tandem
