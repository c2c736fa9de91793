// Enters and leaves the suites around each class as a sequential run does, so that a test has the same call stack and
// subscribers in the worker see the same suites start and finish.
#pragma once

#include "ext/worker/unit_queue.h"

namespace tandem {

class OuterSuites {
public:
    /// Installs hooks, so the object must stay where it is.
    OuterSuites(Library& library, UnitQueue& queue, PartRunner& runner);

    /// Runs parts until the worker is to stop. `place` is the call of the root suite's run().
    void runAll(Call& place);

private:
    /// An outer suite being run. It is a copy whose only child is a gate, and running the gate runs the parts.
    struct Level {
        zend_object* original;
        Value copy;
        Value gate;
    };

    void runParts(Call& place);
    void enter(zend_object* suite, Call& place);
    void keepValuesAndEmpty(zend_object* suite);

    Library& library_;
    UnitQueue& queue_;
    PartRunner& runner_;
    std::vector<Level> levels_;
    std::unordered_map<zend_object*, Value> values_;
};

}  // namespace tandem
