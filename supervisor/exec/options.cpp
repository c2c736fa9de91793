#include "supervisor/exec/options.h"

#include <getopt.h>

#include <array>
#include <filesystem>

#include "supervisor/process/environment.h"
#include "supervisor/protocol/settings.h"

namespace tandem {

const char* const kExecHelp = R"(Usage: tandem exec [OPTIONS] -- COMMAND...

Starts COMMAND once for each worker, hands out the units that it lists, and prints one report in suite order.
Workers read commands from descriptor 3 and reply on 4, one JSON object a line.

  --workers=N|auto   The number of workers. Default: auto, one per core.
  --log-junit=FILE   Write the results as JUnit XML.
  --timeout=SECONDS  End a unit that runs longer, and go on.
  --retry-crashed    Try a crashed unit once more on a fresh worker.
  --recycle=N        Replace a worker after N units.
  --shard=I/N        Run this share of the suite. I counts from 1.
  --timings=FILE     Start long units first, and balance shards. A run without --shard writes the file.
  --trace=FILE       Write a timeline for Perfetto.
  -h, --help         Show this text.
)";

namespace {

constexpr std::array<option, 10> kExecOptions{{
    {"workers", required_argument, nullptr, 'w'},
    {"log-junit", required_argument, nullptr, 'j'},
    {"timeout", required_argument, nullptr, 't'},
    {"retry-crashed", no_argument, nullptr, 'r'},
    {"recycle", required_argument, nullptr, 'c'},
    {"shard", required_argument, nullptr, 's'},
    {"timings", required_argument, nullptr, 'm'},
    {"trace", required_argument, nullptr, 'a'},
    {"help", no_argument, nullptr, 'h'},
    {},
}};

Settings inheritedSettings() {
    Settings settings;
    settings.workers = availableCpus();
    settings.directory = settings.root = std::filesystem::current_path();
    settings.environment = inheritedEnvironment();
    if (const std::string trace = environmentValue("TANDEM_TRACE"); !trace.empty()) {
        settings.trace = parsePath("TANDEM_TRACE", trace);
    }
    return settings;
}

/// `letter` is getopt's answer for `word`.
void applyExecOption(int letter, const std::string& word, ExecOptions& options) {
    Settings& settings = options.settings;
    switch (letter) {
        case 'w':
            settings.workers = parseWorkers("--workers", optarg);
            break;
        case 'j':
            options.junit = parsePath("--log-junit", optarg);
            break;
        case 't':
            settings.timeout = parseSeconds("--timeout", optarg);
            break;
        case 'r':
            settings.retryCrashed = true;
            break;
        case 'c':
            settings.recycle = parseCount("--recycle", optarg);
            break;
        case 's':
            settings.shard = parseShard("--shard", optarg);
            break;
        case 'm':
            settings.timings = parsePath("--timings", optarg);
            break;
        case 'a':
            settings.trace = parsePath("--trace", optarg);
            break;
        case 'h':
            options.help = true;
            break;
        case ':':
            throw UsageError(word + " needs a value");
        default:
            throw UsageError("unknown option " + word + "; see tandem exec --help");
    }
}

}  // namespace

ExecOptions parseExecOptions(int argc, char** argv) {
    ExecOptions options{inheritedSettings(), {}};
    for (;;) {
        const int word = optind;
        const int letter = getopt_long(argc, argv, "+:h", kExecOptions.data(), nullptr);
        if (letter == -1) {
            break;
        }
        applyExecOption(letter, argv[word], options);
    }
    options.settings.command.assign(argv + optind, argv + argc);
    if (options.settings.command.empty() && !options.help) {
        throw UsageError("name the workers' command: tandem exec [OPTIONS] -- COMMAND...");
    }
    return options;
}

}  // namespace tandem
