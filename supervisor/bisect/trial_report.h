// Reads from a trial's logs what became of one test.
#pragma once

#include <set>
#include <string>

#include "supervisor/bisect/search.h"
#include "supervisor/bisect/test_name.h"

namespace tandem {

struct TrialReport {
    TrialResult result = TrialResult::NotRun;
    std::set<std::string> classes;  ///< All that ran a test.
};

/// PHPUnit writes `junit` only if it lives to the end, but `teamcity` as it goes.
TrialReport readTrialReport(const TestName& test, const std::string& junit, const std::string& teamcity,
                            bool exitedCleanly);

}  // namespace tandem
