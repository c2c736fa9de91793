// Prints each unit's results as the run releases them, and keeps them for the summary and the log.
#pragma once

#include "supervisor/exec/suite.h"
#include "supervisor/process/loop.h"
#include "supervisor/protocol/frame.h"
#include "supervisor/run/sink.h"

namespace tandem {

class ExecReport : public Sink {
public:
    /// Stops the loop at the run's end.
    ExecReport(Loop& loop, ListedSuite& suite) : loop_(loop), suite_(suite) {}

    /// So many units must finish or crash, or the run is red.
    void expect(std::size_t units) { unfinished_ = units; }

    void take(std::size_t part, std::string_view frames) override;
    void error(const std::string& message) override;
    void end(const Outcome& outcome) override;

    /// The tests in suite order, and then an error for each thing that went wrong outside them.
    [[nodiscard]] const std::vector<TestResult>& results() const { return results_; }
    [[nodiscard]] int exitCode() const;

private:
    void takeFrame(std::size_t unit, Frame frame);
    void addResult(TestResult result);
    void addFault(const std::string& message);
    void passOn(int descriptor, std::string_view bytes);
    void print(const std::string& lines);

    Loop& loop_;
    ListedSuite& suite_;
    FrameParser parser_;
    std::vector<TestResult> results_;
    std::size_t unfinished_ = 0;
    bool midLine_ = false;  ///< A worker's stdout did not end with a newline.
    bool aborted_ = false;
};

/// An error that belongs to the run and not to a unit.
TestResult runFault(std::string message);

}  // namespace tandem
