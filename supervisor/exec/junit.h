// The results as JUnit XML.
#pragma once

#include <string>
#include <vector>

#include "supervisor/exec/suite.h"

namespace tandem {

/// Adjacent tests with the same suites share a `testsuite`. Makes the file's folder. Throws if it cannot write.
void writeJunit(const std::string& path, const std::vector<TestResult>& results);

}  // namespace tandem
