// The text of the report: a tree of results, and a summary.
#pragma once

#include <string>
#include <vector>

#include "supervisor/exec/suite.h"

namespace tandem {

/// The lines for `result`, with a heading for each suite that the test before it, at `previous`, is not in.
std::string treeLines(const NamePath& previous, const TestResult& result);

/// Lists the retried and the red tests, and counts.
std::string summaryLines(const std::vector<TestResult>& results);

}  // namespace tandem
