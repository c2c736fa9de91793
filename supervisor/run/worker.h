// One worker process: its stages, its raw output and how it ends.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "supervisor/process/channel.h"
#include "supervisor/process/child.h"
#include "supervisor/results/tail.h"
#include "supervisor/run/run_state.h"

namespace tandem {

/// Between TERM and KILL.
inline constexpr double kGraceSeconds = 2;

class Worker final : public WorkerListener {
public:
    enum class Stage : std::uint8_t { Waiting, Starting, Ready, Stopping };

    /// Why the run ended a worker.
    enum class Doom : std::uint8_t { None, Timeout, Corrupt, Dismissed };

    struct Owner {
        std::function<void(Frame)> frame;  ///< Output comes only inside a part.
        Callback done;
    };

    struct Death {
        Termination termination;
        std::string cause;  ///< Completes "The worker ...".
    };

    Worker(Loop& loop, Dialect& dialect, RunState& run, std::size_t slot, const std::string& token, Owner owner);

    void boot();
    /// Asks it to shut down.
    void stop();
    /// Reads all that it has sent so far.
    void catchUp();
    void signal(int signal) const { child_->signal(signal); }
    /// Sends `signal`, and KILL after the grace period.
    void terminate(int signal);
    /// Ends the worker, and believes nothing that it sends from now on, so that the blame stays where it is.
    void condemn(Doom doom, std::string cause, int signal);

    Connection& connection() { return *connection_; }
    [[nodiscard]] std::size_t number() const { return number_; }
    [[nodiscard]] Stage stage() const { return stage_; }
    [[nodiscard]] double stageSince() const { return stageSince_; }
    [[nodiscard]] Doom doom() const { return doom_; }
    [[nodiscard]] bool usable() const {
        return stage_ == Stage::Ready && !stopAsked_ && doom_ == Doom::None && !death_;
    }
    [[nodiscard]] const std::optional<Death>& death() const { return death_; }
    /// What it wrote outside any part since its last one.
    WorkerExit takeStrayOutput();

    void ready() override;
    void frame(Frame frame) override;
    void done() override;
    void stopping(std::vector<std::string> warnings) override;
    void collectOutput() override;
    void corrupt(const std::string& reason) override;

private:
    struct Output {
        FrameType type;
        Tail stray;
        std::unique_ptr<Channel> pipe{};
    };

    void spawn(Loop& loop, const std::string& token);
    std::size_t readOutput(Output& output);
    void enter(Stage stage);
    void onExit(Termination termination);

    RunState& run_;
    Owner owner_;
    std::size_t slot_;
    std::size_t number_;
    Stage stage_ = Stage::Waiting;
    std::vector<std::string> warnings_;
    double stageSince_;
    Doom doom_ = Doom::None;
    std::string doomCause_;
    bool stopAsked_ = false;
    bool inPart_ = false;
    std::optional<Death> death_;
    std::array<Output, 2> outputs_;
    Timer grace_;
    std::unique_ptr<Connection> connection_;
    std::unique_ptr<Child> child_;
};

}  // namespace tandem
