#include "supervisor/exec/report.h"

#include <unistd.h>

#include "supervisor/exec/paragraph.h"
#include "supervisor/exec/tree.h"
#include "supervisor/protocol/descriptor.h"
#include "supervisor/protocol/message.h"

namespace tandem {
namespace {

std::string describeUnitCrash(std::string_view payload) {
    const Json crash = parseMessage(payload);
    return "The worker " + crash.value("cause", "") + ".\n" + crash.value("lastWords", "");
}

}  // namespace

TestResult runFault(std::string message) {
    return {{"tandem exec"}, Verdict::Error, std::move(message)};
}

void ExecReport::take(std::size_t part, std::string_view frames) {
    parser_.feed(frames);
    while (const auto frame = parser_.next()) {
        takeFrame(part, *frame);
    }
}

void ExecReport::takeFrame(std::size_t unit, Frame frame) {
    switch (frame.type) {
        case FrameType::Stdout:
            passOn(STDOUT_FILENO, frame.payload);
            break;
        case FrameType::Stderr:
            passOn(STDERR_FILENO, frame.payload);
            break;
        case FrameType::Crash:
            suite_.results[unit].push_back({suite_.units[unit], Verdict::Error, describeUnitCrash(frame.payload)});
            [[fallthrough]];
        case FrameType::StepEnd:
            --unfinished_;
            break;
        case FrameType::PartEnd:
            for (TestResult& result : std::exchange(suite_.results[unit], {})) {
                addResult(std::move(result));
            }
            break;
        default:
            break;
    }
}

void ExecReport::error(const std::string& message) {
    aborted_ = true;
    addFault(message);
}

void ExecReport::end(const Outcome& outcome) {
    loop_.stop();
    for (const WorkerExit& worker : outcome.exits) {
        passOn(STDOUT_FILENO, worker.out);
        passOn(STDERR_FILENO, worker.err);
        if (worker.status != 0) {
            addFault("a worker exited with status " + std::to_string(worker.status) + " after \"stop\".");
        }
    }
    for (const std::string& fault : outcome.faults) {
        addFault(fault);
    }
    if (aborted_) {
        return;
    }
    if (unfinished_ > 0 || suite_.units.empty()) {
        addFault("the run ended before all its units had run.");
    }
    print(summaryLines(results_));
}

int ExecReport::exitCode() const {
    if (aborted_) {
        return 2;
    }
    return std::ranges::any_of(results_, &TestResult::red) ? 1 : 0;
}

void ExecReport::addResult(TestResult result) {
    print(treeLines(results_.empty() ? NamePath{} : results_.back().path, result));
    results_.push_back(std::move(result));
}

void ExecReport::addFault(const std::string& message) {
    passOn(STDERR_FILENO, "tandem: " + printableParagraph(message) + (message.ends_with('\n') ? "" : "\n"));
    results_.push_back(runFault(message));
}

void ExecReport::passOn(int descriptor, std::string_view bytes) {
    // Without a reader the run goes on, for its exit code and its log.
    writeAll(descriptor, bytes);
    if (descriptor == STDOUT_FILENO && !bytes.empty()) {
        midLine_ = !bytes.ends_with('\n');
    }
}

void ExecReport::print(const std::string& lines) {
    passOn(STDOUT_FILENO, midLine_ ? '\n' + lines : lines);
}

}  // namespace tandem
