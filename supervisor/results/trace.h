// A run's timeline as a Chrome trace, and what it says about the wall time.
#pragma once

#include <string>
#include <vector>

#include "supervisor/results/output_file.h"
#include "supervisor/results/timeline.h"
#include "supervisor/schedule/unit.h"

namespace tandem {

/// A lane for the parent and one for each of `slots`.
void writeTrace(OutputFile& file, const Plan& plan, const Timeline& timeline, std::size_t slots);

/// Sentences on how busy the workers were, what set the wall time, and what would help.
std::vector<std::string> summariseTrace(const Plan& plan, const std::vector<Unit>& units, const Timeline& timeline,
                                        std::size_t slots);

}  // namespace tandem
