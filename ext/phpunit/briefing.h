// What the parent tells every worker: the greeting before the bootstrap, and the briefing before the first test.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "ext/options/placement.h"

namespace tandem {

struct Greeting {
    std::string version;
    std::vector<std::string> arguments;  ///< PHPUnit's, without Tandem's.
    std::string root;
    Placements extensions;
    bool hasTimeout = false;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Greeting, version, arguments, root, extensions, hasTimeout)

struct Briefing {
    bool allEvents = false;
    std::vector<std::string> events;  ///< Otherwise, the classes of those that the parent listens to.
    bool foreignListeners = false;    ///< Code other than PHPUnit's reads them, so it may read anything.
    /// Some listener prints as a test starts, or reads CPU times.
    bool detailedListeners = false;
    bool exportsObjects = false;  ///< In PHPUnit 10, events show objects in full once the suite is loaded.
    bool coverage = false;
    std::string ignoredLines;
    bool randomOrder = false;
    std::int64_t seed = 0;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Briefing, allEvents, events, foreignListeners, detailedListeners, exportsObjects,
                                   coverage, ignoredLines, randomOrder, seed)

}  // namespace tandem
