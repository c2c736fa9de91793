// Where a run's results go.
#pragma once

#include <string>
#include <string_view>

#include "supervisor/process/pinned.h"
#include "supervisor/protocol/say.h"
#include "supervisor/results/outcome.h"
#include "supervisor/results/text.h"

namespace tandem {

class Sink : Pinned {
public:
    virtual ~Sink() = default;

    /// Whole frames of one part, in suite order. The last frame of each part is its one PartEnd.
    virtual void take(std::size_t part, std::string_view frames) = 0;
    /// While this holds, frames wait in the spool. Call Run::wake() when it ends.
    [[nodiscard]] virtual bool full() const { return false; }
    /// Whether all that was taken has reached the terminal, so that the status may be drawn below it.
    [[nodiscard]] virtual bool settled() const { return true; }
    /// The run cannot go on. Called at most once; no frames follow, but end() does.
    virtual void error(const std::string& message) = 0;
    /// A sentence for stderr about the run as a whole. It comes after all frames.
    virtual void note(const std::string& sentence) { sayOnStderr(sentence); }
    /// The last call: all workers have exited and `teardown` has run. The sink decides when the loop stops.
    virtual void end(const Outcome& outcome) = 0;
};

}  // namespace tandem
