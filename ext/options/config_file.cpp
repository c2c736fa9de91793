// Options from tandem.json.
#include <fstream>
#include <functional>
#include <nlohmann/json.hpp>
#include <set>

#include "ext/options/options.h"
#include "supervisor/protocol/message.h"

namespace tandem {
namespace {

/// One key's value, which can be read as what that key allows.
struct Entry {
    std::string source;
    const nlohmann::json& value;

    [[noreturn]] void reject(std::string_view allowed) const {
        throw UsageError(source + " must be " + std::string(allowed) + ", not " + value.dump());
    }

    [[nodiscard]] std::string text(std::string_view allowed) const {
        if (!value.is_string() || value.get_ref<const std::string&>().empty()) {
            reject(allowed);
        }
        return value;
    }

    [[nodiscard]] unsigned count(unsigned most, std::string_view allowed) const {
        if (!value.is_number() || value < 1 || value > most || value != value.get<unsigned>()) {
            reject(allowed);
        }
        return value;
    }

    [[nodiscard]] unsigned count() const { return count(1'000'000'000, "a whole number of at least 1"); }

    [[nodiscard]] bool flag() const {
        if (!value.is_boolean()) {
            reject("true or false");
        }
        return value;
    }

    [[nodiscard]] double seconds() const {
        if (!value.is_number()) {
            reject("a number of seconds above 0");
        }
        return parseSeconds(source, value.dump());
    }

    [[nodiscard]] Workers workers() const {
        if (value == "auto" || value.is_boolean()) {
            return Workers::parse(source, value == false ? "1" : "auto");
        }
        return {count(kMaxWorkers, R"(a number of workers from 1 to 1024, "auto", true or false)"), false};
    }

    [[nodiscard]] Placements placements() const {
        if (!value.is_object()) {
            reject(R"(an object that maps class names to "worker", "parent" or "both")");
        }
        Placements placements;
        for (const auto& [name, side] : value.items()) {
            const auto* found = std::ranges::find(kPlacementNames, side.is_string() ? side.get<std::string>() : "");
            if (found == kPlacementNames.end()) {
                Entry{source + " for " + name, side}.reject(R"("worker", "parent" or "both")");
            }
            placements[name] = static_cast<Placement>(found - kPlacementNames.begin());
        }
        return placements;
    }
};

nlohmann::json parseConfigFile(const std::filesystem::path& file) {
    std::ifstream stream(file);
    if (!stream || std::filesystem::is_directory(file)) {
        throw UsageError("cannot read " + file.string());
    }
    std::set<std::pair<int, std::string>> keys;
    const auto rejectDoubles = [&](int depth, nlohmann::json::parse_event_t event, const nlohmann::json& key) {
        if (event == nlohmann::json::parse_event_t::key && !keys.emplace(depth, key).second) {
            throw UsageError(file.string() + " has the key " + key.dump() + " twice");
        }
        return true;
    };
    try {
        return nlohmann::json::parse(stream, rejectDoubles);
    } catch (const nlohmann::json::exception& error) {
        throw UsageError(file.string() + " is not JSON in UTF-8: " + causeOf(error));
    }
}

}  // namespace

void Options::readFile(const std::filesystem::path& file) {
    if (std::error_code unreadable; !std::filesystem::exists(file, unreadable)) {
        return;
    }
    const nlohmann::json settings = parseConfigFile(file);
    if (!settings.is_object()) {
        Entry{file.string(), settings}.reject("a JSON object");
    }
    const auto fill = [](auto& field, auto value) { field = field.value_or(value); };
    const std::map<std::string, std::function<void(const Entry&)>> keys{
        {"$schema", [](const Entry& entry) { static_cast<void>(entry.text("a path or URL")); }},
        {"parallel", [&](const Entry& entry) { fill(workers, entry.workers()); }},
        {"unit",
         [&](const Entry& entry) {
             fill(unit, parseUnit(entry.source, entry.text(R"("suite", "class" or "method")")));
         }},
        {"timeout", [&](const Entry& entry) { fill(timeout, entry.seconds()); }},
        {"retryCrashed", [&](const Entry& entry) { fill(retryCrashed, entry.flag()); }},
        {"recycle", [&](const Entry& entry) { fill(recycle, entry.count()); }},
        {"timings", [&](const Entry& entry) { fill(timings, (file.parent_path() / entry.text("a path")).string()); }},
        {"maxWorkers", [&](const Entry& entry) { maxWorkers = entry.count(); }},
        {"setup", [&](const Entry& entry) { setup = entry.text("a shell command"); }},
        {"teardown", [&](const Entry& entry) { teardown = entry.text("a shell command"); }},
        {"extensions", [&](const Entry& entry) { extensions = entry.placements(); }},
    };
    for (const auto& [key, value] : settings.items()) {
        const std::string quoted = nlohmann::json(key).dump();
        if (!keys.contains(key)) {
            std::string message = file.string() + " has the unknown key " + quoted + "; the keys are";
            for (const auto& [known, read] : keys) {
                message.append(known == keys.begin()->first ? " " : ", ").append(known);
            }
            throw UsageError(message);
        }
        keys.at(key)({quoted + " in " + file.string(), value});
    }
}

}  // namespace tandem
