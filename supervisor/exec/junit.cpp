#include "supervisor/exec/junit.h"

#include <pugixml.hpp>
#include <span>

#include <sstream>
#include "supervisor/exec/paragraph.h"
#include "supervisor/results/output_file.h"
#include "supervisor/results/text.h"

namespace tandem {
namespace {

using ResultSpan = std::span<const TestResult>;

/// Takes printable text. XML also forbids two non-characters, for which it has no escape.
std::string xmlText(std::string text) {
    for (const std::string_view forbidden : {"\uFFFE", "\uFFFF"}) {
        for (std::size_t place = 0; (place = text.find(forbidden, place)) != std::string::npos;) {
            text.replace(place, forbidden.size(), "\uFFFD");
        }
    }
    return text;
}

/// A test outside any suite is its own.
std::string junitSuiteName(const TestResult& result) {
    const NamePath& path = result.path;
    return xmlText(printable(joinNames({path.begin(), path.end() - (path.size() > 1 ? 1 : 0)})));
}

void addJunitTotals(pugi::xml_node node, ResultSpan results) {
    double seconds = 0;
    for (const TestResult& result : results) {
        seconds += result.seconds;
    }
    node.append_attribute("tests") = results.size();
    node.append_attribute("failures") = countVerdict(results, Verdict::Failed);
    node.append_attribute("errors") = countVerdict(results, Verdict::Error);
    node.append_attribute("skipped") = countVerdict(results, Verdict::Skipped);
    node.append_attribute("time") = std::to_string(seconds).c_str();
}

void addJunitCase(pugi::xml_node suite, const TestResult& result) {
    pugi::xml_node test = suite.append_child("testcase");
    test.append_attribute("name") = xmlText(printable(result.path.back())).c_str();
    test.append_attribute("classname") = suite.attribute("name").value();
    test.append_attribute("time") = std::to_string(result.seconds).c_str();
    if (result.verdict == Verdict::Passed) {
        return;
    }
    const char* redElement = result.verdict == Verdict::Failed ? "failure" : "error";
    pugi::xml_node verdict = test.append_child(result.red() ? redElement : "skipped");
    const std::string message = xmlText(printableParagraph(result.message));
    verdict.append_attribute("message") = message.substr(0, message.find('\n')).c_str();
    verdict.text() = message.c_str();
}

}  // namespace

void writeJunit(const std::string& path, const std::vector<TestResult>& results) {
    pugi::xml_document document;
    pugi::xml_node root = document.append_child("testsuites");
    addJunitTotals(root, results);
    for (auto begin = results.begin(); begin != results.end();) {
        const std::string name = junitSuiteName(*begin);
        const auto end = std::find_if(begin, results.end(),
                                      [&name](const TestResult& next) { return junitSuiteName(next) != name; });
        pugi::xml_node suite = root.append_child("testsuite");
        suite.append_attribute("name") = name.c_str();
        addJunitTotals(suite, {begin, end});
        for (; begin != end; ++begin) {
            addJunitCase(suite, *begin);
        }
    }

    std::ostringstream text;
    document.save(text, "  ");
    OutputFile file(path, "JUnit log", OutputFile::Mode::InPlace);
    file.write(text.view());
    file.finish();
}

}  // namespace tandem
