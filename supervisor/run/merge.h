// Stands in for a run: gives a sink the frames of recordings, in the order of a plan. It starts no worker.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "supervisor/results/matching.h"
#include "supervisor/run/settings.h"
#include "supervisor/run/sink.h"

namespace tandem {

class Merge {
public:
    /// Reads and checks each recording. Of `settings`, only `root` and `timings` count.
    Merge(const std::vector<std::string>& paths, Settings settings, Sink& sink);

    /// Takes a plan with one part for each class, and saves the recorded timings. Throws if the recordings do not fit.
    const std::vector<RecordedClass>& accept(const Plan& plan);
    [[nodiscard]] const Recording& recording(const RecordedClass& recorded) const {
        return recordings_[recorded.recording];
    }

    void begin();
    /// Further parts are empty.
    void halt();
    /// Feeds the sink until it is full. Call it again when it no longer is.
    void advance();
    void fail(const std::string& message);

private:
    void finish();

    Settings settings_;
    Sink* sink_;
    std::vector<Recording> recordings_;
    std::vector<RecordedClass> classes_;
    std::size_t class_ = 0;
    std::size_t slice_ = 0;  ///< Within the class.
    std::optional<SliceReader> reader_;
    bool begun_ = false;
    bool halted_ = false;
    bool ended_ = false;
};

}  // namespace tandem
