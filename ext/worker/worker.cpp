#include "ext/worker/worker.h"

#include "ext/phpunit/internals.h"
#include "ext/shortcuts/shortcuts.h"
#include "ext/worker/last_words.h"
#include "ext/worker/outer_suites.h"
#include "ext/worker/subscribers.h"
#include "supervisor/protocol/version.h"

namespace tandem {
namespace {

WorkerLink* workerLink = nullptr;

class Worker {
public:
    Worker(WorkerLink& link, Greeting greeting)
        : link_(link), greeting_(std::move(greeting)), listeners_(greeting_.extensions, true) {
        for (Hook* hook : {&phpunit::listCommands, &phpunit::openLogFiles, &phpunit::loadResultCache,
                           &phpunit::persistTestIndex, &phpunit::setShutdownMessage}) {
            hook->disable();
        }
        once(phpunit::applyPhpSettings, [this](Call&) { expect("boot"); });
        once(phpunit::seal, [this](Call&) {
            keepWorkersListeners(listeners_, recorder_);
            sealed_ = true;
        });
        once(phpunit::buildTestSuite, [this](Call&) {
            enableShortcuts();
            library_.beginLoading(listenersNeedWholeSuite(sealed_));
        });
        once(phpunit::startCoverage, [this](Call& call) { awaitBriefing(call); });
        once(phpunit::runnerRun, [this](Call& call) {
            root_ = Value(call.argument(2)).object();
            library_.endLoading(root_, greeting_.root);
            phpunit::useIgnoredLines(ignoredLines_);
        });
        phpunit::sortSuite.handle([this](Call&) { return running_ ? kRunMethod : Answer(Value()); });
        phpunit::suiteRun.handle([this](Call& call) -> Answer {
            if (call.self() == root_ && !std::exchange(running_, true)) {
                runUntilStopped(call);
            }
            return kRunMethod;
        });
        installShortcuts({true, [this](zend_class_entry* event) { return recorder_.sends(event); },
                          [this] { return recorder_.hasForeignListeners(); },
                          [this] { return recorder_.hasDetailedListeners(); }});
    }

private:
    Json expect(const char* type) {
        Json message = link_.receive();
        if (message.at("type") == "stop") {
            stop();
        }
        if (message.at("type") != type) {
            throw ProtocolError(std::string("the worker expected the message ") + type);
        }
        return message;
    }

    /// Coverage starts once the parent's has, because that warms the cache and says whether an extension wants it.
    void awaitBriefing(Call& coverageInit) {
        const auto briefing = expect("briefing").at("briefing").get<Briefing>();
        recorder_.brief(briefing);
        runner_.brief(briefing);
        ignoredLines_ = briefing.ignoredLines;
        Value(briefing.coverage).moveTo(coverageInit.argument(2));
    }

    [[noreturn]] void runUntilStopped(Call& rootRun) {
        if (greeting_.hasTimeout) {
            keepStackOnTermination();
        }
        link_.announce("ready");
        outerSuites_.runAll(rootRun);
        const Value emitter = phpunit::emitter.call();
        callMethod(emitter, "testRunnerExecutionFinished");
        callMethod(emitter, "testRunnerFinished");
        callMethod(emitter, "applicationFinished", 0);
        stop();
    }

    [[noreturn]] void stop() {
        link_.announce("stopping", {{"warnings", recorder_.strayWarnings()}});
        exitScript(0);
    }

    WorkerLink& link_;
    Greeting greeting_;
    phpunit::Listeners listeners_;
    Recorder recorder_{link_};
    Library library_;
    PartRunner runner_{link_, library_, recorder_};
    UnitQueue queue_{link_};
    OuterSuites outerSuites_{library_, queue_, runner_};
    std::string ignoredLines_;
    zend_object* root_ = nullptr;
    bool sealed_ = false;
    bool running_ = false;
};

}  // namespace

bool connectIfWorker() {
    if (std::getenv("TANDEM_WORKER") == nullptr) {
        return false;
    }
    unsetenv("TANDEM_WORKER");
    unsetenv("TANDEM_TRACE");
    // A PHPUnit that a test starts is sequential unless its own command line asks.
    setenv("TANDEM_PARALLEL", "1", 1);
    // It is never destroyed, because closing the lifeline or the channel would look like a death.
    workerLink = new WorkerLink();
    keepFatalErrors(workerLink->ring());
    return true;
}

void exportTokens() {
    for (const char* name : {"TEST_TOKEN", "UNIQUE_TEST_TOKEN", "PHPUNIT_WORKER_TOKEN", "PHPUNIT_WORKER_ID", "PARATEST",
                             "LARAVEL_PARALLEL_TESTING"}) {
        if (const char* value = std::getenv(name)) {
            exportVariable(name, value);
        }
    }
}

Strings becomeWorker() {
    const auto greeting = workerLink->receive().at("greeting").get<Greeting>();
    if (greeting.version != kVersion) {
        throw std::runtime_error("the worker has Tandem " + std::string(kVersion) + ", not " + greeting.version);
    }
    // Hooks refer to it for as long as PHP runs.
    [[maybe_unused]] static auto* const worker = new Worker(*workerLink, greeting);
    return greeting.arguments;
}

}  // namespace tandem
