// The files of one run: timings, history, recording and trace.
#pragma once

#include <optional>
#include <vector>

#include "supervisor/results/recording.h"
#include "supervisor/results/timings_file.h"
#include "supervisor/run/run_state.h"

namespace tandem {

class RunFiles : Pinned {
public:
    /// Opens the files that the user asked for, so that a wrong path costs no run.
    explicit RunFiles(RunState& run);

    /// Call once, when the plan is known.
    const TimingsStore& open();
    void record(const SuiteOrder::Release& release);
    /// Saves timings and history, the first time that it is called.
    void saveState();
    /// Completes the recording, unless the run has `failed`, and the trace. What cannot be written is a fault.
    /// Returns the summary of the trace, if there is one.
    std::vector<std::string> finish(std::size_t slots, bool failed);

private:
    RunState& run_;
    std::optional<TimingsStore> timings_;
    std::optional<RecordingWriter> recording_;
    std::optional<OutputFile> trace_;
};

}  // namespace tandem
