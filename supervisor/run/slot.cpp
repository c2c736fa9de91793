#include "supervisor/run/slot.h"

#include <algorithm>
#include <csignal>
#include <cstdlib>

#include "supervisor/results/text.h"
#include "supervisor/run/tokens.h"

namespace tandem {
namespace {

/// A timeout is chosen with tests in mind, so shutting down gets at least this long.
constexpr double kLeastShutdownSeconds = 10;

/// A slot's deaths outside any part that end the run, once a worker has shown that the bootstrap works.
constexpr std::size_t kMostDeathsInARow = 5;

constexpr std::size_t kFaultOutputLimit = std::size_t{16} << 10;

/// After so long, whatever has no timeout is named on stderr.
double slowSeconds() {
    static const double seconds = [] {
        const char* text = std::getenv("TANDEM_SLOW_SECONDS");
        const double chosen = text == nullptr ? 0 : std::strtod(text, nullptr);
        return chosen > 0 ? chosen : 60;
    }();
    return seconds;
}

}  // namespace

Slot::Slot(Loop& loop, Dialect& dialect, RunState& run, std::size_t number)
    : loop_(loop),
      dialect_(dialect),
      run_(run),
      number_(number),
      openingSince_(run.clock.now()),
      watchdog_(loop, [this] { onWatchdog(); }),
      preparation_(loop, run, number) {}

void Slot::advance(bool admitted) {
    if (worker_ && worker_->death()) {
        bury(*worker_->death());
    }
    if (worker_ && worker_->stage() >= Worker::Stage::Ready) {
        openingSince_.reset();
    }
    while (run_.halted && jobsSent_ == 0 && !jobs_.empty()) {
        retireJob();
    }
    if (!worker_ && (run_.wantsWorkers() || !jobs_.empty())) {
        spawn();
    }
    if (!worker_) {
        finished_ = run_.closing() && preparation_.tearDown();
        return;
    }
    if (jobs_.empty() && (run_.closing() || (dueForRecycling(0) && run_.wantsWorkers()))) {
        worker_->stop();
    } else if (worker_->stage() == Worker::Stage::Waiting && admitted && preparation_.setUp(token_)) {
        worker_->boot();
    }
    feed();
    armWatchdog();
}

void Slot::spawn() {
    token_ = makeUniqueToken(number_);
    unitsRun_ = 0;
    worker_ = std::make_unique<Worker>(loop_, dialect_, run_, number_, token_,
                                       Worker::Owner{[this](Frame frame) { onFrame(frame); }, [this] { onDone(); }});
}

bool Slot::dueForRecycling(std::size_t further) const {
    return run_.settings.recycle > 0 && unitsRun_ + further >= run_.settings.recycle;
}

bool Slot::idle() const {
    return worker_ && worker_->usable() && jobs_.empty() && !dueForRecycling(0);
}

void Slot::assign(std::size_t unit) {
    noteWait({});
    run_.scheduler->start(unit);
    jobs_.emplace_back(run_, unit, number_);
    feed();
}

void Slot::noteWait(const std::string& obstacle) {
    if (wait_ && wait_->text != obstacle) {
        wait_->end = run_.clock.now();
        run_.timeline.spans.push_back(*std::exchange(wait_, std::nullopt));
    }
    if (!wait_ && !obstacle.empty()) {
        wait_ = Span{Span::Kind::Wait, number_, worker_->number(), run_.clock.now(), 0, 0, 0, obstacle};
    }
}

void Slot::feed() {
    if (jobsSent_ == 0 && !jobs_.empty() && worker_->usable()) {
        jobsSent_ = 1;
        worker_->guard([this] { worker_->connection().run(run_.plan, jobs_.front().assignment()); });
    }
}

void Slot::makeOffer() {
    if (offer_ && run_.scheduler->stale(*offer_)) {
        settleOffer();
        outrun_ = true;
    }
    if (offer_ || outrun_ || jobs_.size() != 1 || jobsSent_ != 1 || !worker_->usable() ||
        !worker_->connection().takesOffers() || dueForRecycling(1)) {
        return;
    }
    offer_ = run_.scheduler->offer(jobs_.front().unit());
    if (offer_) {
        worker_->connection().offer(run_.plan, {run_.units[*offer_].parts});
    }
}

void Slot::settleOffer() {
    if (!offer_) {
        return;
    }
    const std::size_t unit = *offer_;
    offer_.reset();
    if (worker_->connection().revoke()) {
        run_.scheduler->withdraw(unit);
    } else {
        run_.scheduler->start(unit);
        jobs_.emplace_back(run_, unit, number_);
        ++jobsSent_;
    }
}

void Slot::onFrame(Frame frame) {
    if (jobsSent_ == 0) {
        throw ProtocolError("a frame outside any unit");
    }
    jobs_.front().take(frame, worker_->number());
    if (frame.type != FrameType::Event) {
        deathsInARow_ = 0;
        run_.wake();
    }
}

void Slot::onDone() {
    if (jobsSent_ == 0 || !(jobs_.front().finished() || run_.halted)) {
        throw ProtocolError("the end of a unit that is not finished");
    }
    settleOffer();
    --jobsSent_;
    ++unitsRun_;
    retireJob();
}

void Slot::retireJob() {
    jobs_.front().giveUp();
    run_.scheduler->finish(jobs_.front().unit());
    jobs_.pop_front();
    outrun_ = false;
    run_.wake();
}

void Slot::bury(const Worker::Death& death) {
    const bool inPart = !jobs_.empty() && jobs_.front().inPart();
    if (worker_->stage() == Worker::Stage::Stopping && death.termination.signal == 0 &&
        worker_->doom() == Worker::Doom::None) {
        run_.outcome.exits.push_back(worker_->takeStrayOutput());
    } else if (interrupted_ || worker_->doom() == Worker::Doom::Dismissed) {
        // The run itself has ended the worker.
    } else if (inPart) {
        const bool retriable = run_.settings.retryCrashed && !run_.halted && worker_->doom() != Worker::Doom::Timeout;
        jobs_.front().crash({death.cause, worker_->connection().lastWords(), retriable});
    } else {
        onDeathOutsidePart(death);
    }
    settleOffer();
    jobsSent_ = 0;
    if (!jobs_.empty() && jobs_.front().finished()) {
        retireJob();
    }
    watchdog_.stop();
    worker_.reset();
}

void Slot::onDeathOutsidePart(const Worker::Death& death) {
    const bool starting = worker_->stage() < Worker::Stage::Ready;
    const bool stopping = worker_->stage() == Worker::Stage::Stopping;
    const WorkerExit stray = worker_->takeStrayOutput();
    Tail output(kFaultOutputLimit);
    output.append(stray.out + stray.err);
    const std::string words = joinLastWords(output.take(), worker_->connection().lastWords());

    std::string what = "worker for TEST_TOKEN=" + std::to_string(number_) + " " + death.cause;
    what += starting ? " while starting" : stopping ? " while shutting down" : " outside any test";
    const double now = run_.clock.now();
    run_.timeline.spans.push_back({Span::Kind::Crash, number_, worker_->number(), now, now, 0, 0, "The " + what});
    const bool again = !stopping && ++deathsInARow_ >= (run_.anyWorkerWasReady ? kMostDeathsInARow : 2);
    what += again ? ", like the one before it" : "";
    what += words.empty() ? "." : ":\n" + words;
    if (again || (starting && death.termination.signal == 0)) {
        run_.fail("the " + what);
    } else {
        run_.outcome.faults.push_back("The " + what);
    }
    if (!jobs_.empty()) {
        jobs_.front().interruptBetweenParts();
    }
}

void Slot::halt() {
    if (worker_) {
        settleOffer();
        worker_->connection().halt();
    }
}

void Slot::interrupt(int signal, bool patient) {
    interrupted_ = true;
    preparation_.interrupt(signal);
    if (worker_) {
        patient ? worker_->signal(signal) : worker_->terminate(signal);
    }
}

void Slot::windUp() {
    if (worker_ && worker_->stage() >= Worker::Stage::Ready && jobs_.empty()) {
        interrupted_ = true;
        worker_->terminate(0);
    } else {
        interrupt(SIGTERM, false);
    }
}

void Slot::signal(int signal) {
    preparation_.signal(signal);
    if (worker_) {
        worker_->signal(signal);
    }
}

Activity Slot::activity() const {
    if (!preparation_.activity().empty()) {
        return {std::string(preparation_.activity()), preparation_.activeSince()};
    }
    if (worker_ && worker_->stage() == Worker::Stage::Starting) {
        return {"start-up", worker_->stageSince()};
    }
    if (worker_ && worker_->stage() == Worker::Stage::Stopping) {
        return {"shutdown", worker_->stageSince()};
    }
    if (jobs_.empty()) {
        return {};
    }
    const Job& job = jobs_.front();
    return {job.inPart() ? job.activity() : "", job.activeSince(), job.unit(), job.startedAt()};
}

double Slot::timeLimit() const {
    const double timeout = run_.settings.timeout;
    if (timeout == 0 || worker_->stage() < Worker::Stage::Ready) {
        return 0;
    }
    return worker_->stage() == Worker::Stage::Stopping ? std::max(timeout, kLeastShutdownSeconds) : timeout;
}

void Slot::armWatchdog() {
    // Later activities only move the deadline back, so an armed timer is left alone until it fires.
    if (watchdog_.active() || worker_->doom() != Worker::Doom::None) {
        return;
    }
    const Activity current = activity();
    const double allowed = timeLimit() > 0 ? timeLimit() : slowSeconds();
    const double soonest = run_.settings.timeout > 0 ? std::min(run_.settings.timeout, allowed) : allowed;
    if (!current.name.empty() && (timeLimit() > 0 || namedAsSlow_ != current.since)) {
        watchdog_.start(std::clamp(current.since + allowed - run_.clock.now(), 0.001, soonest));
    }
}

void Slot::onWatchdog() {
    run_.wake();
    worker_->catchUp();
    const Activity current = activity();
    const double elapsed = run_.clock.now() - current.since;
    if (current.name.empty() || worker_->death()) {
        return;
    }
    if (timeLimit() > 0 && elapsed >= timeLimit()) {
        worker_->condemn(Worker::Doom::Timeout, "ran longer than the timeout of " + spellSeconds(timeLimit()), SIGTERM);
    } else if (timeLimit() == 0 && elapsed >= slowSeconds() && namedAsSlow_ != current.since) {
        namedAsSlow_ = current.since;
        const std::string what = current.unit ? printable(current.name)
                                              : "the " + current.name + " for TEST_TOKEN=" + std::to_string(number_);
        run_.say(what + " has been running for over " + spellSeconds(slowSeconds()) +
                 (current.unit ? "; a timeout would end it" : ""));
    }
}

}  // namespace tandem
