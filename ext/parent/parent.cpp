#include "ext/parent/parent.h"

#include "ext/parent/laravel.h"
#include "ext/parent/leftovers.h"
#include "ext/parent/messages.h"
#include "ext/parent/replay.h"
#include "ext/parent/signals.h"
#include "ext/parent/summary.h"
#include "ext/phpunit/errors.h"
#include "ext/phpunit/internals.h"
#include "ext/phpunit/settings.h"
#include "ext/phpunit/support.h"
#include "ext/shortcuts/shortcuts.h"
#include "supervisor/protocol/say.h"

namespace tandem {
namespace {

class Parent {
public:
    Parent(Options options, const Strings& arguments, std::string root)
        : options_(std::move(options)), root_(std::move(root)) {
        link_.send(startMessage(options_, arguments, root_));
        // Which of these comes first after the bootstrap depends on the version.
        for (Hook* hook : {&phpunit::bootstrapExtension, &phpunit::seal, &phpunit::buildTestSuite}) {
            once(*hook, [this](Call&) { checkSupport(); });
        }
        listeners_.emplace(options_.extensions, false);
        once(phpunit::seal, [this](Call&) {
            listeners_->checkOverrides();
            player_.keepParentsListeners(*listeners_);
        });
        once(phpunit::buildTestSuite, [this](Call&) { beforeLoading(); });
        phpunit::suiteFromClass.handle([this](Call&) {
            expectUnit();
            return kRunMethod;
        });
        once(phpunit::runnerRun, [this](Call& call) {
            rootSuite_ = Value(call.argument(2)).object();
            planner_.emplace(rootSuite_, root_, options_);
        });
        phpunit::filterSuite.handle([this](Call& call) { return planner_ ? filterAndPlan(call) : kRunMethod; });
        phpunit::suiteRun.handle([this](Call& call) { return call.self() == rootSuite_ ? run(call) : kRunMethod; });
        installShortcuts({false, {}, [this] { return hasForeignListeners_; }});
    }

    void hasReported() {
        std::ranges::for_each(stream_.notes(), sayOnStderr);
        shutdownOutput_.emplace(stream_.exits());
    }

    void end() {
        if (getpid() != process_) {
            return;
        }
        summary_.sayUnshownCauses();
        link_.close();
        laravel_.reset();
        if (shutdownOutput_) {
            shutdownOutput_->print();
        }
        // As in a sequential run, an exit() during shutdown decides.
        for (const WorkerExit& exit : stream_.exits()) {
            EG(exit_status) = exit.status != 0 ? exit.status : EG(exit_status);
        }
        if (EG(exit_status) <= 1 && hasFailed()) {
            EG(exit_status) = 2;
        }
    }

private:
    [[nodiscard]] bool hasFailed() const { return failed_ || replay_.sawCrash(); }

    void checkSupport() {
        if (const auto obstacle = std::exchange(checked_, true) ? std::nullopt : phpunit::obstacleAfterBootstrap()) {
            Hook::withdrawAll();
            link_.close();
            fallBack(options_, *obstacle);
        }
    }

    void beforeLoading() {
        hasForeignListeners_ = phpunit::Listeners::anyForeign();
        enableShortcuts();
        link_.send(bootstrappedMessage(options_));
        if (options_.merge.empty() && LaravelCallbacks::neededIn(root_)) {
            laravel_.emplace(root_);
        }
    }

    /// Lets workers start while the suite is still being loaded.
    void expectUnit() {
        const bool oneUnitPerClass = options_.unit != UnitKind::Suite && !phpunit::selectsTests();
        if (rootSuite_ == nullptr && expected_ < (oneUnitPerClass ? options_.workerCount() : 1)) {
            link_.send({{"type", "expect"}, {"units", ++expected_}});
            if (laravel_ && !options_.shard) {
                laravel_->request(expected_);
            }
        }
    }

    Answer filterAndPlan(Call& call) {
        call.proceed();
        explain();
        leftovers_ = planner_->testsWithDestructors();
        player_.muted = true;
        planner_->sendParts(link_, stream_);
        player_.muted = false;
        const Json plan = planMessage(options_, *listeners_);
        if (options_.needsTandem() || laravel_) {
            follow(stream_.ask(plan, "accepted"));
        } else {
            link_.send(plan);
        }
        replay_.follow(planner_->takeClasses());
        planner_.reset();
        // Otherwise tests wait for what subscribers prepare, and for PHPUnit's first decision to go on.
        if (!hasForeignListeners_ && !phpunit::mayStopEarly()) {
            startUnits();
        }
        return Value();
    }

    void follow(const Json& accepted) {
        if (!options_.merge.empty()) {
            planner_->followRecordings(accepted.at("recorded"));
        } else if (options_.shard) {
            planner_->keepShard(accepted.at("parts"));
        }
        if (laravel_) {
            laravel_->request(accepted.at("slots"));
            laravel_->awaitSetUp();
        }
    }

    void explain() const {
        if (std::getenv("TANDEM_EXPLAIN") == nullptr) {
            return;
        }
        for (const auto& [name, placement] : listeners_->extensions()) {
            sayOnStderr("extension " + name + ": " +
                        std::string(kPlacementNames.at(static_cast<std::size_t>(placement))));
        }
        explainShortcuts();
    }

    void startUnits() {
        if (!std::exchange(started_, true)) {
            link_.send({{"type", "run"}});
        }
    }

    Answer run(Call& call) {
        if (std::exchange(running_, true)) {
            return kRunMethod;
        }
        // From here on, only a run that comes to its end may succeed.
        failed_ = true;
        catchFatalSignals();
        batchPrinters(true);
        call.proceed();
        batchPrinters(false);
        if (!replay_.complete() && !stream_.halted() && !stream_.interrupted()) {
            stream_.addFault("Some tests were left out of the report. Run them without --parallel.");
        }
        startUnits();
        stream_.finish();
        if (laravel_ && !laravel_->tearDown()) {
            stream_.addFault("Laravel's tearDownProcess callbacks failed.");
        }
        releaseSilently(std::move(leftovers_));
        phpunit::reportNewRunWarnings(stream_.warnings());
        if (stream_.error()) {
            summary_.addCause(*stream_.error());
            if (!replay_.toldStreamError()) {
                phpunit::reportRunWarning("The run is incomplete: " + *stream_.error());
            }
        }
        for (const std::string& fault : stream_.faults()) {
            summary_.addCause(fault);
            phpunit::reportRunWarning(fault);
        }
        failed_ = stream_.error() || !stream_.faults().empty();
        return Value();
    }

    Options options_;
    std::string root_;
    pid_t process_ = getpid();
    ParentLink link_;
    ResultStream stream_{link_};
    std::optional<phpunit::Listeners> listeners_;
    StepPlayer player_{stream_};
    Replay replay_{stream_, player_, root_, [this] { startUnits(); }};
    Summary summary_{[this] { return hasFailed(); }};
    std::optional<Planner> planner_;
    std::optional<LaravelCallbacks> laravel_;
    std::optional<ShutdownOutput> shutdownOutput_;
    std::vector<Value> leftovers_;
    zend_object* rootSuite_ = nullptr;
    unsigned expected_ = 0;
    bool hasForeignListeners_ = true;
    bool checked_ = false;
    bool started_ = false;
    bool running_ = false;
    bool failed_ = false;
};

/// Never destroyed, because hooks refer to it for as long as PHP runs.
Parent* theParent = nullptr;

}  // namespace

void becomeParent(Options options, const Strings& arguments, const std::string& root) {
    theParent = new Parent(std::move(options), arguments, root);
}

void fallBack(const Options& options, const std::string& obstacle) {
    if (options.needsTandem()) {
        throw UsageError(obstacle + ", so shards and recordings cannot be used");
    }
    sayOnStderr(obstacle + ", so the tests run sequentially");
}

void parentHasReported() {
    if (theParent != nullptr) {
        theParent->hasReported();
    }
}

void endParent() {
    if (theParent != nullptr) {
        theParent->end();
    }
}

}  // namespace tandem
