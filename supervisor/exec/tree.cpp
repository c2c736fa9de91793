#include "supervisor/exec/tree.h"

#include <array>
#include <sstream>

#include "supervisor/exec/paragraph.h"
#include "supervisor/results/text.h"

namespace tandem {
namespace {

/// In the order of Verdict.
constexpr std::array<const char*, 4> kVerdictMarks{"✓ ", "✗ ", "○ ", "✗ "};

std::string indentedLine(std::size_t depth, const std::string& text) {
    return std::string(2 * depth, ' ') + text + '\n';
}

std::string summarySection(const std::string& heading, const std::string& lines) {
    return lines.empty() ? "" : '\n' + heading + '\n' + lines;
}

}  // namespace

std::string treeLines(const NamePath& previous, const TestResult& result) {
    const NamePath& path = result.path;
    const std::size_t depth = path.size() - 1;
    std::size_t level = 0;
    while (level < depth && level + 1 < previous.size() && previous[level] == path[level]) {
        ++level;
    }
    std::string lines;
    for (; level < depth; ++level) {
        lines += indentedLine(level, printable(path[level]));
    }
    lines += indentedLine(depth, kVerdictMarks[static_cast<std::size_t>(result.verdict)] + printable(path.back()));
    std::istringstream message(printableParagraph(result.message));
    for (std::string line; std::getline(message, line);) {
        lines += indentedLine(depth + 2, line);
    }
    return lines;
}

std::string summaryLines(const std::vector<TestResult>& results) {
    std::string retried;
    std::string red;
    for (const TestResult& result : results) {
        if (result.red()) {
            red += indentedLine(1, printable(joinNames(result.path)));
        } else if (result.verdict == Verdict::Passed && result.attempts > 1) {
            retried += indentedLine(
                1, printable(joinNames(result.path)) + " (passed on attempt " + std::to_string(result.attempts) + ')');
        }
    }
    const auto count = [&results](Verdict verdict) { return std::to_string(countVerdict(results, verdict)); };
    return summarySection("Retried tests:", retried) + summarySection("Failures and errors:", red) +
           "\nTests: " + std::to_string(results.size()) + ", passed: " + count(Verdict::Passed) +
           ", failed: " + count(Verdict::Failed) + ", errors: " + count(Verdict::Error) +
           ", skipped: " + count(Verdict::Skipped) + '\n';
}

}  // namespace tandem
