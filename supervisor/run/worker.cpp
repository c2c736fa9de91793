#include "supervisor/run/worker.h"

#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "supervisor/protocol/ends.h"
#include "supervisor/protocol/ring.h"
#include "supervisor/run/tokens.h"

namespace tandem {
namespace {

/// Output outside any part is kept up to this size: little during start-up, where it only serves to explain a death.
constexpr std::size_t kStartUpOutputLimit = std::size_t{16} << 10;
constexpr std::size_t kStrayOutputLimit = std::size_t{16} << 20;

}  // namespace

Worker::Worker(Loop& loop, Dialect& dialect, RunState& run, std::size_t slot, const std::string& token, Owner owner)
    : run_(run),
      owner_(std::move(owner)),
      slot_(slot),
      number_(++run.workersStarted),
      stageSince_(run.clock.now()),
      outputs_{Output{FrameType::Stdout, Tail(kStartUpOutputLimit)},
               Output{FrameType::Stderr, Tail(kStartUpOutputLimit)}},
      grace_(loop, [this] { signal(SIGKILL); }),
      connection_(dialect.connect(loop, *this)) {
    spawn(loop, token);
}

void Worker::spawn(Loop& loop, const std::string& token) {
    const Settings& settings = run_.settings;
    const auto [third, fourth] = connection_->takeWorkerEnds();
    std::array<Ends, 2> pipes{openPipe(), settings.mergedOutput ? Ends{} : openPipe()};
    const Ends& errors = settings.mergedOutput ? pipes[0] : pipes[1];
    Launch launch{settings.command,
                  withTokens(settings.environment, slot_, token),
                  settings.directory,
                  {{STDOUT_FILENO, pipes[0].writing.get()},
                   {STDERR_FILENO, errors.writing.get()},
                   {kChannelDescriptor, third.get()},
                   {kRingDescriptor, fourth.get()},
                   {kStdoutDescriptor, pipes[0].reading.get()},
                   {kStderrDescriptor, errors.reading.get()}}};
    for (std::size_t index = 0; index < pipes.size() && pipes[index].reading; ++index) {
        outputs_[index].pipe = std::make_unique<Channel>(loop, std::move(pipes[index].reading),
                                                         [this, index] { readOutput(outputs_[index]); });
    }
    child_ = std::make_unique<Child>(loop, std::move(launch), [this](Termination end) { onExit(end); });
}

void Worker::enter(Stage stage) {
    const double now = run_.clock.now();
    if (stage_ == Stage::Starting) {
        run_.timeline.spans.push_back({Span::Kind::StartUp, slot_, number_, stageSince_, now});
        for (Output& output : outputs_) {
            output.stray = Tail(kStrayOutputLimit);  // The parent has shown what start-up writes.
        }
    }
    stage_ = stage;
    stageSince_ = now;
    run_.wake();
}

void Worker::boot() {
    enter(Stage::Starting);
    guard([this] { connection_->boot(); });
}

void Worker::stop() {
    if (std::exchange(stopAsked_, true)) {
        return;
    }
    if (stage_ == Stage::Waiting) {
        condemn(Doom::Dismissed, {}, SIGKILL);  // It has run no bootstrap, so it has nothing to clean up.
    } else {
        guard([this] { connection_->stop(); });
    }
}

void Worker::catchUp() {
    guard([this] { connection_->drain(); });
}

void Worker::terminate(int signal) {
    child_->signal(signal);
    if (!grace_.active()) {
        grace_.start(kGraceSeconds);
    }
}

void Worker::condemn(Doom doom, std::string cause, int signal) {
    if (doom_ == Doom::None) {
        doom_ = doom;
        doomCause_ = std::move(cause);
        connection_->halt();
    }
    terminate(signal);
    run_.wake();
}

void Worker::corrupt(const std::string& reason) {
    condemn(Doom::Corrupt, "sent corrupt data (" + reason + ")", SIGKILL);
}

void Worker::ready() {
    if (stage_ < Stage::Ready && doom_ == Doom::None) {
        run_.anyWorkerWasReady = true;
        enter(Stage::Ready);
    }
}

void Worker::frame(Frame frame) {
    if (doom_ != Doom::None) {
        return;
    }
    owner_.frame(frame);
    inPart_ = frame.type != FrameType::PartEnd;
    if (frame.type == FrameType::PartBegin) {
        for (Output& output : outputs_) {
            if (const std::string stray = output.stray.take(); !stray.empty()) {
                owner_.frame({output.type, stray});
            }
        }
    }
}

void Worker::done() {
    if (doom_ == Doom::None) {
        owner_.done();
    }
}

void Worker::stopping(std::vector<std::string> warnings) {
    warnings_ = std::move(warnings);
    if (!stopAsked_) {
        throw ProtocolError("it stopped without being asked to");
    }
    if (doom_ == Doom::None) {
        enter(Stage::Stopping);
    }
}

std::size_t Worker::readOutput(Output& output) {
    // While the pipe holds bytes, the worker writes no frame. So the frames so far come before all that is read here.
    if (!output.pipe->holdsBytes()) {
        return 0;
    }
    catchUp();
    const std::string_view bytes = output.pipe->read();
    if (!inPart_) {
        output.stray.append(bytes);
    } else if (!bytes.empty()) {
        owner_.frame({output.type, bytes});
    }
    return bytes.size();
}

void Worker::collectOutput() {
    for (Output& output : outputs_) {
        // Only what is there now, since a child may go on writing for ever.
        for (std::size_t left = output.pipe ? output.pipe->available() : 0; left > 0;) {
            const std::size_t count = readOutput(output);
            left = count == 0 ? 0 : left - std::min(left, count);
        }
    }
}

WorkerExit Worker::takeStrayOutput() {
    return {death_ ? death_->termination.status : 0, outputs_[0].stray.take(), outputs_[1].stray.take(), warnings_};
}

void Worker::onExit(Termination termination) {
    signal(SIGKILL);  // What it leaves behind could hold the resources of its slot.
    death_ = Death{termination, termination.describe()};
    run_.wake();
    catchUp();
    collectOutput();
    if (doom_ != Doom::None) {
        death_->cause = doomCause_;
    }
    if (stage_ == Stage::Starting || stage_ == Stage::Stopping) {
        const Span::Kind kind = stage_ == Stage::Starting ? Span::Kind::StartUp : Span::Kind::Shutdown;
        run_.timeline.spans.push_back({kind, slot_, number_, stageSince_, run_.clock.now()});
    }
}

}  // namespace tandem
