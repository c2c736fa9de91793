// What the user has asked of Tandem, on the command line, in the environment and in tandem.json.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "ext/options/placement.h"
#include "supervisor/protocol/settings.h"

namespace tandem {

enum class UnitKind : std::uint8_t { Suite, Class, Method };

struct Workers {
    unsigned count = 1;
    bool automatic = false;

    static Workers parse(std::string_view source, std::string_view text) {
        return {parseWorkers(source, text), text == "auto"};
    }
};

/// Each source sets only what is still unset, so they are read from the strongest to the weakest.
struct Options {
    std::optional<Workers> workers;
    std::optional<UnitKind> unit;
    std::optional<double> timeout;
    std::optional<bool> retryCrashed;
    std::optional<unsigned> recycle;
    std::optional<ShardChoice> shard;
    std::optional<std::string> timings;
    std::optional<std::string> record;
    std::optional<std::string> trace;
    std::vector<std::string> merge;
    bool describe = false;
    std::optional<unsigned> maxWorkers;
    std::optional<std::string> setup;
    std::optional<std::string> teardown;
    Placements extensions;

    /// Whether the command line has any of Tandem's options.
    bool onCommandLine = false;

    /// Takes Tandem's options out of PHPUnit's arguments, and returns the rest.
    std::vector<std::string> readCommandLine(const std::vector<std::string>& arguments);
    void readEnvironment();
    /// Does nothing if there is no such file.
    void readFile(const std::filesystem::path& file);

    /// Whether plain PHPUnit cannot do what is asked.
    [[nodiscard]] bool needsTandem() const { return shard || record || !merge.empty(); }

    /// Whether Tandem runs the tests, rather than plain PHPUnit.
    [[nodiscard]] bool engaged() const {
        return needsTandem() || describe || (workers ? workers->automatic || workers->count > 1 : onCommandLine);
    }

    [[nodiscard]] unsigned workerCount() const {
        const Workers asked = workers.value_or(Workers{});
        return asked.automatic ? std::min(asked.count, maxWorkers.value_or(kMaxWorkers)) : asked.count;
    }
};

UnitKind parseUnit(std::string_view source, std::string_view text);

}  // namespace tandem
