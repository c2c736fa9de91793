// What each worker of the last run ran, in order, for `tandem bisect`. See docs/formats.md.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "supervisor/results/timeline.h"
#include "supervisor/schedule/plan.h"

namespace tandem {

struct History {
    /// A worker's time in one part, in seconds since the run began.
    struct Visit {
        std::size_t part = 0;
        double start = 0;
        double end = 0;
    };

    /// One process. A replacement is another, in the same slot.
    struct Worker {
        std::size_t slot = 0;
        std::vector<Visit> visits;
    };

    struct Failure {
        std::string test;  ///< `Class::method`, with `#name` for a data set; the key, if no test was running.
        std::size_t part = 0;
        std::size_t worker = 0;  ///< An index into `workers`.
    };

    std::vector<Part> parts;  ///< The whole plan in suite order, also what no worker ran. Only some fields are kept.
    std::vector<Worker> workers;
    std::vector<Failure> failures;
};

/// Replaces the history in `folder`, which stateFolder() names. Throws if it cannot.
void writeHistory(const std::filesystem::path& folder, const Plan& plan, const Timeline& timeline);

/// Throws a message for the user if there is none, or if it is damaged or of another version. All indexes are valid.
History readHistory(const std::filesystem::path& folder);

}  // namespace tandem
