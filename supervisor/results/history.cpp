#include "supervisor/results/history.h"

#include <nlohmann/json.hpp>
#include "supervisor/results/json_file.h"

namespace tandem {
namespace {

constexpr int kHistoryVersion = 1;

std::size_t indexBelow(const nlohmann::json& index, std::size_t size) {
    if (index.get<std::size_t>() >= size) {
        throw DamagedContent("the index " + jsonText(index) + " is out of range");
    }
    return index;
}

History parseHistory(const nlohmann::json& content) {
    History history;
    for (const auto& part : content.at("parts")) {
        history.parts.push_back(
            {.key = part.at("key"), .file = part.at("file"), .first = part.at("first"), .tests = part.at("tests")});
    }
    for (const auto& entry : content.at("workers")) {
        History::Worker& worker = history.workers.emplace_back(History::Worker{entry.at("slot"), {}});
        for (const auto& visit : entry.at("visits")) {
            worker.visits.push_back({indexBelow(visit.at(0), history.parts.size()), visit.at(1), visit.at(2)});
        }
    }
    for (const auto& failure : content.at("failures")) {
        history.failures.push_back({failure.at("test"), indexBelow(failure.at("part"), history.parts.size()),
                                    indexBelow(failure.at("worker"), history.workers.size())});
    }
    return history;
}

}  // namespace

void writeHistory(const std::filesystem::path& folder, const Plan& plan, const Timeline& timeline) {
    OutputFile file(folder / "history.json", "history", OutputFile::Mode::Atomic);
    file.write(R"({"version":)" + std::to_string(kHistoryVersion) + R"(,"parts":[)");
    JsonLines parts(file);
    for (const Part& part : plan.parts) {
        parts.add(jsonText({{"key", part.key}, {"file", part.file}, {"first", part.first}, {"tests", part.tests}}));
    }

    std::map<std::size_t, std::vector<const Span*>> visits;
    for (const Span& span : timeline.spans) {
        if (span.kind == Span::Kind::Part) {
            visits[span.worker].push_back(&span);
        }
    }
    file.write("\n],\"workers\":[");
    JsonLines workers(file);
    std::map<std::size_t, std::size_t> indexes;
    for (const auto& [worker, spans] : visits) {
        indexes.emplace(worker, indexes.size());
        nlohmann::json entry{{"slot", spans[0]->slot}};
        for (const Span* span : spans) {
            entry["visits"].push_back({span->part, roundToMicroseconds(span->start), roundToMicroseconds(span->end)});
        }
        workers.add(jsonText(entry));
    }

    file.write("\n],\"failures\":[");
    JsonLines failures(file);
    for (const FailedTest& test : timeline.failedTests) {
        if (const auto worker = indexes.find(test.worker); worker != indexes.end()) {
            failures.add(jsonText({{"test", test.name}, {"part", test.part}, {"worker", worker->second}}));
        }
    }
    file.write("\n]}\n");
    file.finish();
}

History readHistory(const std::filesystem::path& folder) {
    const std::filesystem::path path = folder / "history.json";
    const std::string advice = "; run the suite with --parallel first";
    if (std::error_code ignored; folder.empty() || !std::filesystem::exists(path, ignored)) {
        throw std::runtime_error("there is no earlier run of this project in " + path.string() + advice);
    }
    History history;
    try {
        readVersioned(path, "history", kHistoryVersion,
                      [&](const nlohmann::json& content) { history = parseHistory(content); });
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(error.what() + advice);
    }
    return history;
}

}  // namespace tandem
