// One run, from the first worker to the last teardown, for any dialect and any sink.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "supervisor/run/dialect.h"
#include "supervisor/run/settings.h"
#include "supervisor/run/sink.h"

namespace tandem {

struct RunState;
struct Activity;
struct Status;
class Console;
class RunFiles;
class Slot;

/// Its methods only note what is wanted, and the loop's next turn acts on it, so any callback may call them.
/// Use it as `loop.run([&](const std::string& message) { run.fail(message); })`.
///
/// It answers SIGTERM, SIGHUP and SIGTSTP itself. SIGINT and SIGQUIT are its owner's.
class Run : Pinned {
public:
    /// Starts the first worker, without booting it. Throws if the recording or the trace cannot be written.
    Run(Loop& loop, Settings settings, Dialect& dialect, Sink& sink);
    ~Run();

    void setCommands(SlotCommands commands);
    /// The whole suite has at least so many units: fills and boots slots for them.
    void expect(std::size_t units);
    /// Takes the whole suite, and returns the numbers of the parts that will run. Throws if it cannot be run.
    std::vector<std::size_t> accept(Plan plan);
    /// How many slots are used, once the plan is accepted.
    [[nodiscard]] std::size_t slots() const { return admitted_; }
    /// Units may start, once the plan is accepted.
    void begin();

    /// No further unit starts.
    void halt();
    /// Halts and signals the workers. Unless `patient`, they are killed after a grace period; the second time, at once.
    void interrupt(int signal, bool patient);
    /// Gives the sink an error, and ends the workers.
    void fail(const std::string& message);
    /// Nobody reads the sink any more: kills the workers. Sink::end() still follows.
    void abandon();
    /// Has the run look at its sink again.
    void wake();

private:
    void advance();
    bool addSlot();
    void dispatch();
    void noteWaits();
    void release();
    void finish();
    void pause();
    void onTermination(int signal);
    void kill();
    [[nodiscard]] std::vector<Activity> activities() const;
    [[nodiscard]] std::optional<Status> status() const;

    Loop& loop_;
    Dialect& dialect_;
    Sink& sink_;
    std::unique_ptr<RunState> state_;
    std::unique_ptr<RunFiles> files_;
    std::unique_ptr<Console> console_;
    std::vector<std::unique_ptr<Slot>> slots_;
    Timer turn_;
    Timer nextStart_;
    SignalWatch terminate_;
    SignalWatch hangUp_;
    SignalWatch suspend_;
    std::size_t cpus_ = availableCpus();
    std::size_t admitted_ = 0;
    std::optional<double> begunAt_;
    bool interrupted_ = false;
    bool signalled_ = false;
    bool discarding_ = false;
    bool ended_ = false;
};

}  // namespace tandem
