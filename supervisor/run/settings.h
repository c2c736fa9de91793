// What a run is told before it knows its plan.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "supervisor/protocol/settings.h"

namespace tandem {

/// An empty path or a zero means "none".
struct Settings {
    std::vector<std::string> command;
    std::vector<std::string> environment;  ///< `NAME=value`. Each worker gets its tokens on top.
    std::string directory;                 ///< Of the workers.
    std::string root;                      ///< The project's folder. Without one, no timings are cached.
    std::size_t workers = 1;
    bool mergedOutput = false;
    double timeout = 0;
    bool retryCrashed = false;
    std::size_t recycle = 0;
    std::optional<ShardChoice> shard;
    std::string timings;
    std::string record;
    std::string trace;
};

/// Shell commands that run once for each slot, in the root. Either may be empty.
struct SlotCommands {
    std::string setup;
    std::string teardown;
    std::vector<std::string> environment;
};

}  // namespace tandem
