// The parts that the supervisor has given to this worker.
#pragma once

#include <deque>

#include "ext/worker/part_runner.h"

namespace tandem {

class UnitQueue {
public:
    explicit UnitQueue(WorkerLink& link) : link_(link) {}

    /// The next part, once there is one. Null when the worker is to stop.
    const Assignment* peek();
    Assignment take();

private:
    void accept(const Json& run);

    WorkerLink& link_;
    std::deque<Assignment> parts_;
    bool owesDone_ = false;
    bool stopped_ = false;
};

}  // namespace tandem
