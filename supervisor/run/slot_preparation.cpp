#include "supervisor/run/slot_preparation.h"

#include <csignal>

#include "supervisor/run/tokens.h"
#include "supervisor/run/worker.h"

namespace tandem {

SlotPreparation::SlotPreparation(Loop& loop, RunState& run, std::size_t slot)
    : loop_(loop), run_(run), slot_(slot), grace_(loop, [this] { setup_->signal(SIGKILL); }) {}

std::unique_ptr<ShellCommand> SlotPreparation::start(Span::Kind kind, const std::string& line) {
    if (line.empty()) {
        return nullptr;
    }
    since_ = run_.clock.now();
    return std::make_unique<ShellCommand>(
        loop_, line, withTokens(run_.commands.environment, slot_, token_), run_.settings.root,
        [this, kind](Termination termination, const std::string& output) { onExit(kind, termination, output); });
}

void SlotPreparation::onExit(Span::Kind kind, Termination termination, const std::string& output) {
    run_.timeline.spans.push_back({kind, slot_, 0, since_, run_.clock.now()});
    run_.wake();
    const std::string failure = " command for TEST_TOKEN=" + std::to_string(slot_) + " " + termination.describe() +
                                (output.empty() ? "." : ":\n" + output);
    if (kind == Span::Kind::Setup) {
        succeeded_ = termination.clean();
        if (!succeeded_ && !interrupted_) {
            run_.fail("the setup" + failure);
        }
    } else if (!termination.clean()) {
        run_.outcome.faults.push_back("The teardown" + failure);
    }
}

bool SlotPreparation::setUp(const std::string& token) {
    if (token_.empty()) {
        token_ = token;
        setup_ = start(Span::Kind::Setup, run_.commands.setup);
        succeeded_ = !setup_;
    }
    return succeeded_;
}

bool SlotPreparation::tearDown() {
    if (activity().empty() && !token_.empty() && !std::exchange(tornDown_, true)) {
        try {
            teardown_ = start(Span::Kind::Teardown, run_.commands.teardown);
        } catch (const std::runtime_error& error) {
            run_.outcome.faults.push_back("The teardown command for TEST_TOKEN=" + std::to_string(slot_) +
                                          " did not run: " + error.what() + ".");
        }
    }
    return activity().empty();
}

void SlotPreparation::interrupt(int signal) {
    if (setup_ && setup_->running()) {
        interrupted_ = true;
        setup_->signal(signal);
        grace_.start(kGraceSeconds);
    }
}

void SlotPreparation::signal(int signal) const {
    for (const auto* command : {setup_.get(), teardown_.get()}) {
        if (command != nullptr) {
            command->signal(signal);
        }
    }
}

std::string_view SlotPreparation::activity() const {
    if (setup_ && setup_->running()) {
        return "setup";
    }
    return teardown_ && teardown_->running() ? "teardown" : "";
}

}  // namespace tandem
