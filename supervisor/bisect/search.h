// Decides which trials explain a test that failed in a parallel run. Knows classes only as numbers.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace tandem {

/// Classes in the order in which they run.
using ClassList = std::vector<std::size_t>;

/// What became of the test in a trial, which runs some classes and then the test's own in one process.
enum class TrialResult : std::uint8_t { Passed, Failed, NotRun };

/// Runs these trials at the same time.
using TrialRound = std::function<std::vector<TrialResult>(const std::vector<ClassList>&)>;

struct Diagnosis {
    enum class Kind : std::uint8_t {
        FailsAlone,
        NeedsPredecessor,
        Polluted,
        NotReproduced,
        Unstable,  ///< The same trial gave different results.
        NotRun,    ///< A trial that had to reach the test did not.
    };

    Kind kind = Kind::NotRun;
    ClassList culprits{};  ///< The smallest set that the test needs, or that makes it fail.
    ClassList trial{};     ///< The trial in which the test failed, or did not run.
};

class Search {
public:
    /// `width` is the most trials that may run at the same time.
    Search(TrialRound round, std::size_t width) : round_(std::move(round)), width_(width) {}

    /// Takes the classes that ran before the test on its worker, and those before it in suite order.
    Diagnosis explain(const ClassList& onWorker, const ClassList& inSuite);

    /// How often the candidates were split. Every other trial is a check that runs by itself.
    [[nodiscard]] std::size_t rounds() const { return rounds_; }

private:
    /// The test has the `wanted` result after `candidates`, and not after only the `kept` ones among them.
    struct Question {
        ClassList candidates;
        ClassList kept;
        TrialResult wanted;

        /// The trial of `chosen`, `kept`, and the candidates from position `from` on.
        [[nodiscard]] ClassList trial(const ClassList& chosen, std::size_t from = SIZE_MAX) const;
    };

    TrialResult check(const ClassList& trial) { return round_({trial}).at(0); }
    Diagnosis findPolluters(const ClassList& onWorker, const ClassList& needed);
    std::optional<ClassList> smallestSet(const Question& question);
    std::optional<ClassList> collect(const Question& question);
    std::size_t shortestSuffix(const Question& question, const ClassList& found, std::size_t from);

    TrialRound round_;
    std::size_t width_;
    std::size_t rounds_ = 0;
};

}  // namespace tandem
