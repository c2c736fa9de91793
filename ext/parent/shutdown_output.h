// What shutdown functions and destructors print. They run in the parent and in every worker, but a sequential run
// prints their text once, so lines that several processes have printed alike are shown once.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "ext/engine/descriptor.h"

namespace tandem {

struct WorkerExit {
    int status = 0;
    std::array<std::string, 2> output;  ///< To stdout and to stderr.
};

/// Whether stdout and stderr are one file, as on a terminal or after 2>&1.
bool outputIsMerged();

/// `shown` with the lines of `more` that it lacks, each after the line that it follows in `more`.
std::string mergeLines(std::string_view shown, std::string_view more);

class ShutdownOutput {
public:
    /// Holds back what this process prints from now on, if the workers have printed anything.
    explicit ShutdownOutput(std::vector<WorkerExit> exits);

    /// Prints that, merged with the workers'.
    void print();

private:
    std::vector<WorkerExit> exits_;
    std::array<Descriptor, 2> real_;
    std::array<Descriptor, 2> held_;
};

}  // namespace tandem
