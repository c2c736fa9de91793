// What happened when, as plain values. The trace, the history, the timings and the status are views of it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tandem {

struct Span {
    enum class Kind : std::uint8_t {
        Setup,
        StartUp,
        Part,
        SlowTest,
        Crash,
        Wait,
        Shutdown,
        Teardown,
        Planning,
        Reporting
    };

    Kind kind = Kind::Part;
    std::size_t slot = 0;    ///< 0 is the parent.
    std::size_t worker = 0;  ///< Counts the run's worker processes from 1.
    double start = 0;        ///< Seconds since the run began.
    double end = 0;
    std::size_t part = 0;
    std::uint64_t tests = 0;  ///< Of a part: how many it finished.
    std::string text{};       ///< A slow test's name, a crash's cause, or what is waited for.
};

struct FailedTest {
    std::string name;
    std::size_t part = 0;
    std::size_t worker = 0;
};

/// How one part of the plan went.
struct PartTime {
    double seconds = 0;
    bool whole = false;  ///< It ran to its end, with neither a crash nor a halt.
};

struct Timeline {
    /// Only so many slow tests and failed tests are kept by name.
    static constexpr std::size_t kMostNames = 10000;

    std::vector<Span> spans;
    std::vector<PartTime> parts;
    std::vector<FailedTest> failedTests;
    std::size_t slowTests = 0;
    std::uint64_t finishedTests = 0;
    std::uint64_t failures = 0;
};

}  // namespace tandem
