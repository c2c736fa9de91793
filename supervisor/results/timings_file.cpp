#include "supervisor/results/timings_file.h"

#include <nlohmann/json.hpp>
#include "supervisor/results/json_file.h"

namespace tandem {
namespace {

constexpr int kTimingsVersion = 1;
constexpr double kMostSeconds = 1e9;

Measure readMeasure(const nlohmann::json& entry) {
    const Measure measure{entry.at("tests"), entry.at("seconds")};
    if (!entry.at("tests").is_number_unsigned() || measure.seconds < 0 || measure.seconds > kMostSeconds) {
        throw DamagedContent(jsonText(entry) + " must have a whole number of tests, and from 0 to 1e9 seconds");
    }
    return measure;
}

nlohmann::json measureEntry(Measure measure) {
    return {{"tests", measure.tests}, {"seconds", roundToMicroseconds(measure.seconds)}};
}

}  // namespace

Timings readTimings(const std::filesystem::path& path) {
    std::error_code error;
    if (std::filesystem::file_size(path, error) == 0 || error == std::errc::no_such_file_or_directory) {
        return {};
    }
    Timings timings;
    readVersioned(path, "timings file", kTimingsVersion, [&](const nlohmann::json& content) {
        for (const auto& [key, entry] : content.at("timings").get_ref<const nlohmann::json::object_t&>()) {
            timings[key] = {readMeasure(entry), entry.contains("smaller") ? readMeasure(entry["smaller"]) : Measure{}};
        }
    });
    return timings;
}

void writeTimings(const std::filesystem::path& path, const Timings& timings) {
    OutputFile file(path, "timings file", OutputFile::Mode::Atomic);
    file.write(R"({"version":)" + std::to_string(kTimingsVersion) + R"(,"timings":{)");
    JsonLines lines(file);
    for (const auto& [key, timing] : timings) {
        nlohmann::json entry = measureEntry(timing.largest);
        if (timing.smaller.tests > 0) {
            entry["smaller"] = measureEntry(timing.smaller);
        }
        lines.add(jsonText(key) + ":" + jsonText(entry));
    }
    file.write("\n}}\n");
    file.finish();
}

bool updateTimings(Timings& timings, const std::vector<Part>& parts, const std::vector<PartTime>& times) {
    std::map<std::string_view, Measure> measures;
    for (std::size_t number = 0; number < parts.size(); ++number) {
        Measure& measure = measures[parts[number].key];
        measure.tests += parts[number].tests;
        measure.seconds += times[number].seconds;
    }
    for (std::size_t number = 0; number < parts.size(); ++number) {
        if (!times[number].whole) {
            measures.erase(parts[number].key);
        }
    }
    for (const auto& [key, measure] : measures) {
        timings[std::string(key)].update(measure);
    }
    return !measures.empty();
}

TimingsStore::TimingsStore(const std::filesystem::path& stateFolder, const std::filesystem::path& shared, bool isShard,
                           Say say)
    : localPath_(stateFolder.empty() ? "" : stateFolder / "timings.json"), say_(std::move(say)) {
    try {
        local_ = readTimings(localPath_);
    } catch (const std::runtime_error&) {
        local_.clear();  // This run's timings replace the file.
    }
    try {
        shared_ = readTimings(shared);
        sharedPath_ = isShard ? "" : shared;
    } catch (const std::runtime_error& error) {
        if (isShard) {
            throw std::runtime_error(error.what() + std::string("; replace or delete it for all shards"));
        }
        say_(error.what() + std::string("; it is neither used nor changed. Delete it to get fresh timings"));
    }
    std::error_code ignored;
    if (isShard &&
        std::filesystem::weakly_canonical(shared, ignored) == std::filesystem::weakly_canonical(localPath_, ignored)) {
        localPath_.clear();  // Otherwise the next shard on this machine would divide the suite differently.
    }
}

Timings TimingsStore::combined() const {
    Timings timings = local_;
    timings.insert(shared_.begin(), shared_.end());
    return timings;
}

void TimingsStore::save(const std::vector<Part>& parts, const std::vector<PartTime>& times, bool locallyToo) {
    const auto write = [&](const std::filesystem::path& path, Timings& timings, bool asked) {
        try {
            if (!path.empty() && updateTimings(timings, parts, times)) {
                writeTimings(path, timings);
            }
        } catch (const std::runtime_error& error) {
            if (asked) {
                say_(error.what());
            }
        }
    };
    if (locallyToo) {
        write(localPath_, local_, false);
    }
    write(sharedPath_, shared_, true);
}

}  // namespace tandem
