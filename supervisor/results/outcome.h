// What a run has to say once its workers are gone, beside the parts' frames.
#pragma once

#include <string>
#include <vector>

namespace tandem {

/// A worker that was told to stop and did, with what it wrote while shutting down.
struct WorkerExit {
    int status = 0;
    std::string out;
    std::string err;
    /// What its subscribers warned of outside any step.
    std::vector<std::string> warnings{};
};

struct Outcome {
    std::vector<std::string> faults;  ///< Each is a sentence, and fails the run.
    std::vector<WorkerExit> exits;
};

}  // namespace tandem
