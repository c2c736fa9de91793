// What workers have listed and reported.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace tandem {

/// The suites around a unit or test, from the outermost, and then its own name.
using NamePath = std::vector<std::string>;

inline std::string joinNames(const NamePath& path) {
    std::string joined;
    for (const std::string& name : path) {
        joined += (&name == path.data() ? "" : " > ") + name;
    }
    return joined;
}

/// An error is the supervisor's verdict; the others are a worker's.
enum class Verdict : std::uint8_t { Passed, Failed, Skipped, Error };

struct TestResult {
    NamePath path;
    Verdict verdict = Verdict::Error;
    std::string message;
    std::uint64_t attempts = 1;
    double seconds = 0;

    [[nodiscard]] bool red() const { return verdict == Verdict::Failed || verdict == Verdict::Error; }
};

inline std::size_t countVerdict(std::span<const TestResult> results, Verdict verdict) {
    return static_cast<std::size_t>(std::ranges::count(results, verdict, &TestResult::verdict));
}

/// Both lists are indexed by the unit's number, which is also its part's. Results wait here and not in the
/// run's frames, because a crash drops the frames of the unit in flight.
struct ListedSuite {
    std::vector<NamePath> units;
    std::vector<std::vector<TestResult>> results;
};

}  // namespace tandem
