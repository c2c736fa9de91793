// Proves that a set of recordings holds each test of a suite exactly once.
#pragma once

#include <vector>

#include "supervisor/results/recording.h"

namespace tandem {

/// Where one class was recorded: adjacent slices of one recording.
struct RecordedClass {
    std::size_t recording = 0;
    std::size_t firstSlice = 0;
    std::size_t slices = 0;
};

/// Finds each part of `plan`, which has one for each class. Throws if a recording is missing, doubled, foreign or
/// stopped early, and names it.
std::vector<RecordedClass> matchRecordings(const Plan& plan, const std::vector<Recording>& recordings);

}  // namespace tandem
