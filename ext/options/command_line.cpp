// Options from the command line and the environment. The other arguments are PHPUnit's, and their grammar is unknown
// here, so no option parser can be given the whole line.
#include <functional>

#include "ext/options/options.h"

namespace tandem {
namespace {

using Setter = std::function<void(std::string_view source, const std::string& value)>;

std::map<std::string, Setter, std::less<>> settersOf(Options& options) {
    const auto into = [](auto& field, auto parse) -> Setter {
        return [&field, parse](std::string_view source, const std::string& value) { field = parse(source, value); };
    };
    return {
        {"--parallel", into(options.workers, Workers::parse)},
        {"--parallel-unit", into(options.unit, parseUnit)},
        {"--parallel-timeout", into(options.timeout, parseSeconds)},
        {"--parallel-recycle", into(options.recycle, parseCount)},
        {"--parallel-shard", into(options.shard, parseShard)},
        {"--parallel-timings", into(options.timings, parsePath)},
        {"--parallel-record", into(options.record, parsePath)},
        {"--parallel-trace", into(options.trace, parsePath)},
        {"--parallel-merge",
         [&options](std::string_view source, const std::string& value) {
             options.merge.push_back(parsePath(source, value));
         }},
    };
}

/// After a bare --parallel, a word is a count if it looks like one and names no file.
bool isWorkerCount(const std::string& word) {
    std::error_code unreadable;
    return (word == "auto" || parseNumber<double>(word)) && !std::filesystem::exists(word, unreadable);
}

}  // namespace

UnitKind parseUnit(std::string_view source, std::string_view text) {
    if (text != "suite" && text != "class" && text != "method") {
        rejectValue(source, R"("suite", "class" or "method")", text);
    }
    if (text == "suite") {
        return UnitKind::Suite;
    }
    return text == "class" ? UnitKind::Class : UnitKind::Method;
}

std::vector<std::string> Options::readCommandLine(const std::vector<std::string>& arguments) {
    std::vector<std::string> rest;
    for (auto word = arguments.begin(); word != arguments.end(); ++word) {
        if (*word == "--") {
            rest.insert(rest.end(), word, arguments.end());
            break;
        }
        const std::string name = word->substr(0, word->find('='));
        if (name != "--parallel" && !name.starts_with("--parallel-")) {
            rest.push_back(*word);
            continue;
        }
        onCommandLine = true;
        const auto setters = settersOf(*this);
        const auto setter = setters.find(name);
        const bool hasNext = word + 1 != arguments.end();
        if (*word == "--parallel-retry-crashed") {
            retryCrashed = true;
        } else if (*word == "--parallel-describe") {
            describe = true;
        } else if (setter == setters.end()) {
            throw UsageError("unknown option " + *word +
                             "; Tandem has --parallel, and --parallel-unit, -timeout, -retry-crashed, -recycle, "
                             "-shard, -timings, -record and -trace");
        } else if (name != *word) {
            setter->second(name, word->substr(name.size() + 1));
        } else if (name == "--parallel") {
            setter->second(name, hasNext && isWorkerCount(word[1]) ? *++word : "auto");
        } else if (hasNext && !word[1].starts_with("--")) {
            setter->second(name, *++word);
        } else {
            throw UsageError(name + " needs a value");
        }
    }
    return rest;
}

void Options::readEnvironment() {
    if (const std::string value = environmentValue("TANDEM_PARALLEL"); !workers && !value.empty()) {
        workers = Workers::parse("TANDEM_PARALLEL", value);
    }
    if (const std::string value = environmentValue("TANDEM_TRACE"); !trace && !value.empty()) {
        trace = parsePath("TANDEM_TRACE", value);
    }
}

}  // namespace tandem
