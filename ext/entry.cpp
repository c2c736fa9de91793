#include "ext/entry.h"

#include "ext/engine/descriptor.h"
#include "ext/engine/ini.h"
#include "ext/engine/patch.h"
#include "ext/parent/messages.h"
#include "ext/parent/parent.h"
#include "ext/phpunit/child_extensions.h"
#include "ext/phpunit/composer.h"
#include "ext/phpunit/internals.h"
#include "ext/phpunit/support.h"
#include "ext/shortcuts/event_types.h"
#include "ext/worker/worker.h"
#include "supervisor/protocol/help.h"

namespace tandem {
namespace {

bool anyStartsWith(const Strings& arguments, std::string_view prefix) {
    return std::ranges::any_of(arguments, [prefix](const std::string& word) { return word.starts_with(prefix); });
}

void hideOptions(Call& run, const Strings& arguments) {
    toArray(arguments).moveTo(run.argument(0));
    editScriptArguments([](const Strings& typed) { return Options().readCommandLine(typed); });
}

/// Only for --help itself. The help that PHPUnit prints when it has nothing to run is part of its report.
void extendHelp(Call& earlyCommands) {
    if (callMethod(earlyCommands.argument(0), "help").isTrue()) {
        phpunit::generateHelp.handle(
            [](Call& call) { return Value(std::string(call.proceed().text()) + kOptionsHelp); });
    }
}

/// Call once PHPUnit has found its configuration file, beside which tandem.json is.
void chooseRole(Options options, const Strings& arguments, const Value& configurationFile) {
    const bool hasFile = Z_TYPE_P(configurationFile.get()) == IS_STRING;
    const std::filesystem::path root =
        hasFile ? std::filesystem::weakly_canonical(std::filesystem::absolute(configurationFile.text())).parent_path()
                : std::filesystem::current_path();
    if (options.workers && !options.engaged()) {
        if (std::filesystem::exists(root / "tandem.json")) {
            // Keeps that file from making a PHPUnit parallel that one of the tests starts.
            setenv("TANDEM_PARALLEL", "1", 1);
        }
        return;
    }
    if (!anyStartsWith(arguments, "--no-configuration")) {
        options.readFile(root / "tandem.json");
    }
    if (!options.workers && !launcherPath().empty()) {
        options.workers = Workers::parse("", "auto");
    }
    if (!options.engaged() || anyStartsWith(arguments, "--list-")) {
        return;
    }
    if (options.describe) {
        once(phpunit::applyPhpSettings, [options, root](Call&) {
            writeAll(STDOUT_FILENO, description(options, root).dump() + '\n');
            exitScript(0);
        });
    } else if (scriptCanRestart()) {
        becomeParent(std::move(options), arguments, root);
    } else {
        fallBack(options, "PHP has read this script from stdin, where a worker cannot read it again");
    }
}

/// As far as can be told without tandem.json.
bool isAskedFor(const Options& options) {
    return options.engaged() || (!options.workers && !launcherPath().empty());
}

/// Returns whether Tandem may yet take the run.
bool takeOptions(Call& run, const std::optional<std::string>& obstacle) {
    Options options;
    const Strings arguments = options.readCommandLine(toStrings(run.argument(0)));
    options.readEnvironment();
    if (options.onCommandLine && !(obstacle && phpunit::hasOwnParallelOption())) {
        hideOptions(run, arguments);
    }
    if (obstacle) {
        if (isAskedFor(options)) {
            fallBack(options, *obstacle);
        }
        return false;
    }
    if (options.onCommandLine) {
        once(phpunit::earlyCommands, extendHelp);
    }
    onceAfter(phpunit::earlyCommands, [options, arguments](Call& call) {
        chooseRole(options, arguments, call.argument(1));
        patchHandledHooksOnly();
    });
    return true;
}

Answer startAsUsersProcess(Call& run) {
    // Pest takes --parallel for itself, and its printer reads state that only the test's own process has.
    if (isDeclared("pest\\kernel") || !takeOptions(run, phpunit::obstacleAtStart())) {
        patchHandledHooksOnly();
        return kRunMethod;
    }
    Value exitCode = run.proceed();
    parentHasReported();
    return exitCode;
}

}  // namespace

void beforeScript(bool isWorker) {
    Options options;
    try {
        options.readCommandLine({SG(request_info).argv, SG(request_info).argv + SG(request_info).argc});
        options.readEnvironment();
    } catch (const std::runtime_error&) {
        // The script may not be PHPUnit. If it is, the error is reported when that starts.
        return;
    }
    if (isWorker || isAskedFor(options)) {
        shortcuts::deferEventTypes();
    }
}

void awaitPhpunit(bool isWorker) {
    Class::mayExist = phpunit::installationMayHave;
    once(phpunit::legacyCommandRun,
         [](Call& run) { takeOptions(run, "PHPUnit " + phpunit::versionId() + " is older than 10.5"); });
    phpunit::applicationRun.handle([isWorker, started = false](Call& run) mutable -> Answer {
        if (std::exchange(started, true)) {
            return kRunMethod;
        }
        phpunit::keepTandemFromChildProcesses();
        if (!isWorker) {
            return startAsUsersProcess(run);
        }
        hideOptions(run, becomeWorker());
        patchHandledHooksOnly();
        return kRunMethod;
    });
}

}  // namespace tandem
