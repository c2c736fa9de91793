#include "supervisor/run/run.h"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <numeric>

#include "supervisor/run/console.h"
#include "supervisor/run/progress.h"
#include "supervisor/run/run_files.h"
#include "supervisor/run/slot.h"
#include "supervisor/schedule/ramp.h"
#include "supervisor/schedule/shards.h"

namespace tandem {
namespace {

constexpr std::size_t kDescriptorsPerSlot = 8;
constexpr std::size_t kSpareDescriptors = 64;

std::string temporaryFolder() {
    const char* folder = std::getenv("TMPDIR");
    return folder != nullptr && *folder != '\0' ? folder : "/tmp";
}

}  // namespace

Run::Run(Loop& loop, Settings settings, Dialect& dialect, Sink& sink)
    : loop_(loop),
      dialect_(dialect),
      sink_(sink),
      state_(std::make_unique<RunState>()),
      console_(std::make_unique<Console>(loop, [this] { return status(); })),
      turn_(loop, [this] { advance(); }),
      nextStart_(loop, [this] { wake(); }),
      terminate_(loop, SIGTERM, [this] { onTermination(SIGTERM); }),
      hangUp_(loop, SIGHUP, [this] { onTermination(SIGHUP); }),
      suspend_(loop, SIGTSTP, [this] { pause(); }) {
    allowDescriptors(settings.workers * kDescriptorsPerSlot + kSpareDescriptors);
    state_->settings = std::move(settings);
    state_->spool = std::make_unique<Spool>(temporaryFolder());
    state_->wake = [this] { wake(); };
    state_->fail = [this](const std::string& message) { fail(message); };
    state_->say = [this](const std::string& message) { console_->say(message); };
    files_ = std::make_unique<RunFiles>(*state_);
    wake();
}

Run::~Run() = default;

void Run::wake() {
    if (!turn_.active() && !ended_) {
        turn_.start(0);
    }
}

void Run::setCommands(SlotCommands commands) {
    state_->commands = std::move(commands);
}

void Run::expect(std::size_t units) {
    const Settings& settings = state_->settings;
    const std::size_t share = units / settings.shard.value_or(ShardChoice{}).count;
    admitted_ = std::max(admitted_, std::min(share, settings.workers));
    wake();
}

std::vector<std::size_t> Run::accept(Plan plan) {
    RunState& run = *state_;
    run.plan = std::move(plan);
    const std::vector<Part>& parts = run.plan.parts;
    const TimingsStore& store = files_->open();
    std::vector<std::size_t> chosen(parts.size());
    std::iota(chosen.begin(), chosen.end(), 0);
    if (run.settings.shard) {
        chosen = shardParts(parts, store.shared(), *run.settings.shard);
    }
    const Timings timings = store.combined();
    run.timingsKnown = !timings.empty();
    run.units = gatherUnits(parts, chosen, estimateParts(parts, timings));
    run.cutShort = run.halted;
    run.timeline.parts.resize(parts.size());
    admitted_ = std::max(admitted_, std::min(run.units.size(), run.settings.workers));
    run.scheduler = std::make_unique<Scheduler>(run.units, admitted_, run.plan.ordered);
    run.order = std::make_unique<SuiteOrder>(*run.spool, chosen);
    wake();
    return chosen;
}

void Run::begin() {
    begunAt_ = state_->clock.now();
    console_->makeWay();
    wake();
}

void Run::halt() {
    if (!std::exchange(state_->halted, true)) {
        state_->cutShort = state_->cutShort || !state_->order || !state_->order->allClosed();
    }
    console_->makeWay();
    for (const auto& slot : slots_) {
        slot->halt();
    }
    wake();
}

void Run::interrupt(int signal, bool patient) {
    halt();
    if (std::exchange(interrupted_, true)) {
        kill();
        return;
    }
    for (const auto& slot : slots_) {
        slot->interrupt(signal, patient);
    }
}

void Run::kill() {
    for (const auto& slot : slots_) {
        slot->interrupt(SIGKILL, false);
        slot->signal(SIGKILL);
    }
}

void Run::fail(const std::string& message) {
    halt();
    if (std::exchange(discarding_, true) || ended_) {
        return;
    }
    for (const auto& slot : slots_) {
        slot->windUp();
    }
    sink_.error(message);
}

void Run::abandon() {
    halt();
    discarding_ = true;
    for (const auto& slot : slots_) {
        slot->interrupt(SIGKILL, false);
    }
}

void Run::onTermination(int signal) {
    if (std::exchange(signalled_, true)) {
        kill();
    }
    fail("the supervisor received " + describeSignal(signal) + " and ended the run");
}

void Run::pause() {
    const std::uint64_t since = monotonicNanoseconds();
    console_->makeWay();
    for (const auto& slot : slots_) {
        slot->signal(SIGSTOP);  // TSTP does not stop a group that has a session of its own.
    }
    suspend_.raiseDefault();
    state_->clock.skipSince(since);
    for (const auto& slot : slots_) {
        slot->signal(SIGCONT);
    }
}

void Run::advance() {
    RunState& run = *state_;
    for (std::size_t index = 0; index < slots_.size() || addSlot(); ++index) {
        slots_[index]->advance(index < admitted_);
    }
    if (begunAt_ && run.scheduler && !run.halted) {
        dispatch();
    }
    if (begunAt_ && run.scheduler && !run.settings.trace.empty()) {
        noteWaits();
    }
    const bool over = std::all_of(slots_.begin(), slots_.end(), [](const auto& slot) { return slot->finished(); });
    const bool reporting = run.order && !discarding_ && (begunAt_ || run.halted);
    if (reporting && over) {
        run.order->closeAll();
    }
    if (reporting) {
        release();
    }
    if (begunAt_ && run.scheduler && (over || run.scheduler->allFinished())) {
        files_->saveState();  // While the workers shut down and the parent replays.
    }
    if (over && (reporting ? run.order->exhausted() : run.halted)) {
        finish();
    }
}

/// Returns whether a further slot was due.
bool Run::addSlot() {
    if (!slots_.empty() && (slots_.size() >= admitted_ || !state_->wantsWorkers())) {
        return false;
    }
    std::vector<double> ages;
    for (const auto& slot : slots_) {
        if (const auto since = slot->openingSince()) {
            ages.push_back(state_->clock.now() - *since);
        }
    }
    if (const double delay = delayOfNextStart(std::move(ages), cpus_); delay > 0) {
        nextStart_.start(delay);
        return false;
    }
    slots_.push_back(std::make_unique<Slot>(loop_, dialect_, *state_, slots_.size() + 1));
    return true;
}

void Run::dispatch() {
    Scheduler& scheduler = *state_->scheduler;
    for (const auto& slot : slots_) {
        while (slot->idle()) {
            const std::optional<std::size_t> unit = scheduler.best();
            // A unit that runs alone must not meet another slot's set-up or bootstrap either.
            if (!unit || (state_->units[*unit].exclusive && !std::ranges::all_of(slots_, &Slot::idle))) {
                break;
            }
            if (scheduler.offered(*unit)) {
                const auto holds = [&](const auto& other) { return other->offer() == unit; };
                (*std::find_if(slots_.begin(), slots_.end(), holds))->settleOffer();
            } else {
                slot->assign(*unit);
            }
        }
    }
    for (const auto& slot : slots_) {
        slot->makeOffer();
    }
}

void Run::noteWaits() {
    const auto idle = [](const auto& slot) { return slot->idle(); };
    const bool blocked = state_->wantsWorkers() && std::any_of(slots_.begin(), slots_.end(), idle);
    const std::string obstacle = blocked ? obstacleOf(*state_, activities()) : "";
    for (const auto& slot : slots_) {
        slot->noteWait(slot->idle() ? obstacle : "");
    }
}

std::vector<Activity> Run::activities() const {
    std::vector<Activity> activities;
    activities.reserve(slots_.size());
    for (const auto& slot : slots_) {
        activities.push_back(slot->activity());
    }
    return activities;
}

std::optional<Status> Run::status() const {
    const bool shown = begunAt_ && state_->scheduler && !state_->halted && !ended_ && sink_.settled();
    return shown ? std::optional(statusOf(*state_, activities())) : std::nullopt;
}

void Run::release() {
    while (!sink_.full() && !discarding_) {
        const auto release = state_->order->release();
        if (!release) {
            break;
        }
        console_->makeWay();
        files_->record(*release);
        sink_.take(release->part, release->frames);
    }
}

void Run::finish() {
    ended_ = true;
    turn_.stop();
    console_->makeWay();
    const double now = state_->clock.now();
    state_->timeline.spans.push_back({Span::Kind::Planning, 0, 0, 0, begunAt_.value_or(now)});
    state_->timeline.spans.push_back({Span::Kind::Reporting, 0, 0, begunAt_.value_or(now), now});
    for (const std::string& sentence : files_->finish(slots_.size(), discarding_)) {
        sink_.note(sentence);
    }
    sink_.end(state_->outcome);
}

}  // namespace tandem
