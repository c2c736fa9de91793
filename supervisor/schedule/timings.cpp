#include "supervisor/schedule/timings.h"

#include <algorithm>

namespace tandem {
namespace {

constexpr double kGuessedSecondsPerTest = 0.001;

/// Nothing is free, or any number of units could pile up on one shard.
constexpr double kLeastSeconds = 1e-6;

double shareOf(Measure measure, std::uint64_t tests) {
    return measure.seconds * static_cast<double>(tests) /
           static_cast<double>(std::max<std::uint64_t>(measure.tests, 1));
}

}  // namespace

void Timing::update(Measure measure) {
    if (measure.tests < largest.tests) {
        smaller = measure;
    } else {
        *this = {measure, {}};
    }
}

std::map<std::string, Measure> estimateKeys(const std::vector<Part>& parts, const Timings& timings) {
    std::map<std::string, Measure> estimates;
    for (const Part& part : parts) {
        estimates[part.key].tests += part.tests;
    }
    Measure known;
    std::vector<Measure*> unknown;
    for (auto& [key, estimate] : estimates) {
        const auto found = timings.find(key);
        if (found == timings.end()) {
            unknown.push_back(&estimate);
            continue;
        }
        const Timing& timing = found->second;
        const Measure nearest = timing.smaller.tests == estimate.tests ? timing.smaller : timing.largest;
        estimate.seconds = std::max(shareOf(nearest, estimate.tests), kLeastSeconds);
        known.tests += estimate.tests;
        known.seconds += estimate.seconds;
    }
    const Measure mean = known.tests > 0 ? known : Measure{1, kGuessedSecondsPerTest};
    for (Measure* estimate : unknown) {
        estimate->seconds = std::max(shareOf(mean, estimate->tests), kLeastSeconds);
    }
    return estimates;
}

std::vector<double> estimateParts(const std::vector<Part>& parts, const Timings& timings) {
    const auto keys = estimateKeys(parts, timings);
    std::vector<double> seconds;
    seconds.reserve(parts.size());
    for (const Part& part : parts) {
        seconds.push_back(shareOf(keys.at(part.key), part.tests));
    }
    return seconds;
}

}  // namespace tandem
