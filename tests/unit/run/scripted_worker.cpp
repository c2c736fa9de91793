// A worker that follows docs/protocol.md and a script. The test program becomes it when SCRIPTED_WORKER is set.
//
// A part's spec has one letter for building it, one for each test, and one for its after-class methods. SCRIPTED_WORKER
// has one for the start-up and one for the shutdown. See act() for the letters.
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <deque>
#include <filesystem>

#include "supervisor/process/clock.h"
#include "supervisor/protocol/descriptor.h"
#include "supervisor/protocol/ring.h"
#include "supervisor/protocol/step.h"
#include "supervisor/results/messages.h"

namespace tandem {
namespace {

class ScriptedWorker {
public:
    [[noreturn]] void serve(std::string_view script) {
        for (;; inbox_.pop_front()) {
            const Json message = inbox_.empty() ? inbox_.emplace_back(receive()) : inbox_.front();
            if (message["type"] == "boot") {
                act(script[0]);
                tell("ready");
            } else if (message["type"] == "run" && (message["ticket"] == 0 || ring_->takeOffer(message["ticket"]))) {
                runUnit(message);
            } else if (message["type"] == "stop") {
                tell("stopping");
                act(script[1]);
                _exit(0);
            }
        }
    }

private:
    void act(char letter) {
        switch (letter) {
            case 'o':  // Output between two events.
                put(FrameType::Event, "(");
                writeAll(STDOUT_FILENO, "out");
                put(FrameType::Event, "-");
                writeAll(STDERR_FILENO, "err");
                return put(FrameType::Event, ")");
            case 'f':  // A flood.
                writeAll(STDOUT_FILENO, std::string(3 << 20, 'o'));
                return put(FrameType::Event, std::string(3 << 20, 'e'));
            case 't':
                return put(FrameType::Event, std::string("T") + std::getenv("TEST_TOKEN") + ":");
            case 'b':  // A child in the background.
                return fork() == 0 ? act('h') : void();
            case 'c':
                return send("\xff corrupt");
            case 'h':
                for (;;) {
                    pause();
                }
            case 'r':  // Killed, but only the first time.
                return std::filesystem::create_directory("tried") ? act('k') : void();
            case 'R':  // Killed, but not the first time.
                return std::filesystem::create_directory("tried") ? void() : act('k');
            case 'k':
                kill(getpid(), SIGKILL);
                return;
            case 'x':
                writeAll(STDOUT_FILENO, "PHP Fatal:  oops");
                std::string_view("Fatal: oops").copy(ring_->lastWords.data(), ring_->lastWords.size());
                _exit(3);
            default:
                return;
        }
    }

    void runUnit(const Json& message) {
        const Json resume = message.value("resume", Json{{"part", 0}, {"position", 0}});
        for (const Json& part : message["parts"]) {
            if (part["part"] >= resume["part"]) {
                runPart(part["part"], part["spec"], part["part"] == resume["part"] ? resume["position"] : Json(0));
            }
        }
        tell("done");
    }

    void runPart(std::size_t number, const std::string& script, std::size_t position) {
        std::string payload;
        putNumber(payload, number);
        put(FrameType::PartBegin, payload);
        step(StepKind::Build, 0, script.front());
        bool stopped = false;
        for (; position + 2 < script.size() && !ring_->halted && !stopped; ++position) {
            const char letter = script[position + 1];
            step(StepKind::Test, position, letter);
            act(letter == 'K' ? 'k' : '.');
            stopped = letter == 's';
        }
        step(StepKind::AfterClass, 0, script.back());
        put(FrameType::PartEnd, stopped ? kStoppedPart : "");
        act(script.back() == 'K' ? 'k' : '.');
    }

    void step(StepKind kind, std::size_t position, char letter) {
        std::string payload;
        StepBegin{kind, position, monotonicNanoseconds(), "Class::test"}.put(payload);
        putAndRing(FrameType::StepBegin, payload);
        put(FrameType::Event, kind == StepKind::Test ? std::to_string(position) : "");
        act(letter);
        payload.clear();
        StepEnd{false, false, monotonicNanoseconds()}.put(payload);
        putAndRing(FrameType::StepEnd, payload);
    }

    void putAndRing(FrameType type, std::string_view payload) {
        put(type, payload);
        if (ring_->wantsBell.exchange(false)) {
            ringBell(Bell::Look);
        }
    }

    void tell(const char* type) {
        send(messageFrame({{"type", type}}));
        ringBell(Bell::Look);
    }

    void put(FrameType type, std::string_view payload) {
        std::string frame;
        putFrame(frame, type, payload);
        send(frame);
    }

    void send(std::string_view bytes) {
        for (const int pipe : {kStdoutDescriptor, kStderrDescriptor}) {
            if (int count = 0; ioctl(pipe, FIONREAD, &count) == 0 && count > 0) {
                sync();
            }
        }
        while (!(bytes = ring_->write(bytes)).empty()) {
            sync();
        }
    }

    static void ringBell(Bell bell) { writeAll(kChannelDescriptor, std::string(1, static_cast<char>(bell))); }

    void sync() {
        ringBell(Bell::Sync);
        while (inbox_.emplace_back(receive())["type"] != "synced") {
        }
    }

    Json receive() {
        for (std::array<char, 4096> bytes{};;) {
            if (const auto frame = parser_.next()) {
                return parseMessage(frame->payload);
            }
            const ssize_t count = read(kChannelDescriptor, bytes.data(), bytes.size());
            if (count <= 0) {
                _exit(1);
            }
            parser_.feed({bytes.data(), static_cast<std::size_t>(count)});
        }
    }

    Ring* ring_ =
        static_cast<Ring*>(mmap(nullptr, sizeof(Ring), PROT_READ | PROT_WRITE, MAP_SHARED, kRingDescriptor, 0));
    FrameParser parser_;
    std::deque<Json> inbox_;
};

[[gnu::constructor]] void becomeScriptedWorker() {
    if (const char* script = std::getenv("SCRIPTED_WORKER")) {
        ScriptedWorker().serve(script);
    }
}

}  // namespace
}  // namespace tandem
