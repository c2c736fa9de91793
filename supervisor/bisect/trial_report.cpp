#include "supervisor/bisect/trial_report.h"

#include <pugixml.hpp>
#include <string_view>

namespace tandem {

TrialReport readTrialReport(const TestName& test, const std::string& junit, const std::string& teamcity,
                            bool exitedCleanly) {
    pugi::xml_document document;
    const bool whole = document.load_buffer(junit.data(), junit.size());
    TrialReport report;
    bool classRan = false;
    for (const pugi::xpath_node& found : document.select_nodes("//testcase")) {
        const pugi::xml_node testcase = found.node();
        const std::string owner = testcase.attribute("class").value();
        const bool isPhpt = owner.empty();
        if (!isPhpt) {
            report.classes.insert(owner);
        }
        if (isPhpt ? !std::string_view(testcase.attribute("file").value()).ends_with(test.key) : owner != test.key) {
            continue;
        }
        classRan = true;
        if (!test.covers(TestName::parse(test.key + "::" + testcase.attribute("name").value())) ||
            report.result == TrialResult::Failed) {
            continue;
        }
        if (!testcase.child("failure").empty() || !testcase.child("error").empty()) {
            report.result = TrialResult::Failed;
        } else if (testcase.child("skipped").empty()) {
            report.result = TrialResult::Passed;
        }
    }
    // The class began and left no result: PHP died in it, or a before-class method failed.
    const bool began = teamcity.find("testSuiteStarted name='" + test.key + "'") != std::string::npos;
    if (began && !classRan && !(whole && exitedCleanly)) {
        report.result = TrialResult::Failed;
    }
    return report;
}

}  // namespace tandem
