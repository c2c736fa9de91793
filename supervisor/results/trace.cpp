#include "supervisor/results/trace.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "supervisor/results/json_file.h"
#include "supervisor/results/text.h"

namespace tandem {
namespace {

/// A span's category and name.
std::pair<const char*, std::string> labelOf(const Span& span, const Plan& plan) {
    switch (span.kind) {
        case Span::Kind::Part:
            return {"part", plan.parts[span.part].key};
        case Span::Kind::SlowTest:
            return {"test", span.text};
        case Span::Kind::Crash:
            return {"crash", span.text};
        case Span::Kind::Wait:
            return {"wait", span.text};
        case Span::Kind::Setup:
            return {"worker", "setup"};
        case Span::Kind::StartUp:
            return {"worker", "start-up"};
        case Span::Kind::Shutdown:
            return {"worker", "shutdown"};
        case Span::Kind::Teardown:
            return {"worker", "teardown"};
        case Span::Kind::Planning:
            return {"parent", "load the suite"};
        case Span::Kind::Reporting:
            break;
    }
    return {"parent", "report"};
}

nlohmann::json eventOf(const Span& span, const Plan& plan) {
    const auto [category, name] = labelOf(span, plan);
    const auto start = std::llround(span.start * 1e6);
    nlohmann::json event{{"cat", category}, {"name", name}, {"pid", 1}, {"tid", span.slot}, {"ts", start}};
    if (span.kind == Span::Kind::Crash) {
        event.update({{"ph", "i"}, {"s", "t"}});
    } else {
        event.update({{"ph", "X"}, {"dur", std::llround(span.end * 1e6) - start}});
    }
    if (span.kind == Span::Kind::Part) {
        event["args"] = {{"tests", span.tests}, {"worker", span.worker}};
    }
    return event;
}

/// Something that no number of workers would shorten.
struct Bottleneck {
    double seconds = 0;
    std::string subject;
    std::string advice;
};

Bottleneck unitBottleneck(const Plan& plan, const Unit& unit, double seconds) {
    const Part& part = plan.parts[unit.parts.front()];
    if (plan.runner == Runner::Other) {
        return {seconds, printable(part.key), "Split it into smaller units, or make it faster."};
    }
    if (unit.parts.size() > 1) {
        return {seconds,
                printable(part.key) + " and the " + std::to_string(unit.parts.size() - 1) + " more in its unit",
                "Use a finer --parallel-unit, or remove the dependencies between them."};
    }
    return {seconds, printable(part.key),
            part.tests > 1 ? "Spread its tests with --parallel-unit=method or #[Tandem\\Splittable]."
                           : "That is a single test, so only making it faster helps."};
}

Bottleneck worstBottleneck(const Plan& plan, const std::vector<Unit>& units, const Timeline& timeline, double startUp) {
    std::vector<Bottleneck> candidates{{startUp, "Starting up",
                                        plan.runner == Runner::Phpunit
                                            ? "Speed up the bootstrap, the data providers or the setup command."
                                            : "Speed up what a worker does before it is ready."}};
    Bottleneck exclusive{0, "Tests that run alone", "Where a #[Tandem\\Lock] is enough, drop #[DoNotRunInParallel]."};
    std::map<std::string, double> locks;
    std::pair<double, const Unit*> longest{0, nullptr};
    for (const Unit& unit : units) {
        double seconds = 0;
        for (const std::size_t part : unit.parts) {
            seconds += timeline.parts[part].seconds;
        }
        longest = seconds > longest.first ? std::pair(seconds, &unit) : longest;
        exclusive.seconds += unit.exclusive ? seconds : 0;
        for (const std::string& lock : unit.locks) {
            locks[lock] += seconds;
        }
    }
    candidates.push_back(exclusive);
    if (longest.second != nullptr) {
        candidates.push_back(unitBottleneck(plan, *longest.second, longest.first));
    }
    for (const auto& [lock, seconds] : locks) {
        candidates.push_back({seconds, "The lock \"" + printable(lock) + "\"",
                              "Give each worker its own resource by TEST_TOKEN, or use finer #[Tandem\\Lock] names."});
    }
    return *std::max_element(candidates.begin(), candidates.end(),
                             [](const auto& one, const auto& other) { return one.seconds < other.seconds; });
}

}  // namespace

void writeTrace(OutputFile& file, const Plan& plan, const Timeline& timeline, std::size_t slots) {
    file.write(R"({"traceEvents":[)");
    JsonLines events(file);
    events.add(jsonText({{"ph", "M"}, {"name", "process_name"}, {"pid", 1}, {"args", {{"name", "tandem"}}}}));
    for (std::size_t slot = 0; slot <= slots; ++slot) {
        const std::string name = slot == 0 ? "parent" : "worker " + std::to_string(slot);
        events.add(
            jsonText({{"ph", "M"}, {"name", "thread_name"}, {"pid", 1}, {"tid", slot}, {"args", {{"name", name}}}}));
    }
    // A viewer nests the events of a lane only if the outer one comes first.
    std::vector<const Span*> spans;
    spans.reserve(timeline.spans.size());
    for (const Span& span : timeline.spans) {
        spans.push_back(&span);
    }
    std::stable_sort(spans.begin(), spans.end(), [](const Span* one, const Span* other) {
        return std::tie(one->start, other->end, one->kind) < std::tie(other->start, one->end, other->kind);
    });
    for (const Span* span : spans) {
        events.add(jsonText(eventOf(*span, plan)));
    }
    file.write("\n]}\n");
    file.finish();
}

std::vector<std::string> summariseTrace(const Plan& plan, const std::vector<Unit>& units, const Timeline& timeline,
                                        std::size_t slots) {
    double wall = 0;
    double busy = 0;
    double firstPart = HUGE_VAL;
    for (const Span& span : timeline.spans) {
        wall = std::max(wall, span.end);
        if (span.kind == Span::Kind::Part) {
            busy += span.end - span.start;
            firstPart = std::min(firstPart, span.start);
        }
    }
    if (busy <= 0) {
        return {"No test ran."};
    }
    const double share = busy / static_cast<double>(slots);
    const std::string workers = slots == 1 ? "1 worker was" : std::to_string(slots) + " workers were";
    const Bottleneck worst = worstBottleneck(plan, units, timeline, firstPart);
    const std::string suspects = plan.runner == Runner::Phpunit ? "class or lock" : "unit";
    return {
        workers + " busy with tests for " + std::to_string(std::lround(100 * share / wall)) + "% of " +
            spellDuration(wall) + ".",
        worst.seconds >= share * (1 - 1e-9)
            ? worst.subject + " set the wall time, with " + spellDuration(worst.seconds) + ". " + worst.advice
            : "No single " + suspects + " set the wall time. More workers would help, if there are cores for them."};
}

}  // namespace tandem
