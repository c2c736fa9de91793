#include "supervisor/run/ring_dialect.h"

#include <algorithm>

#include "supervisor/process/channel.h"
#include "supervisor/process/shared_ring.h"
#include "supervisor/protocol/ends.h"
#include "supervisor/results/messages.h"

namespace tandem {
namespace {

/// While frames keep coming, the ring is read this often instead of at each bell.
constexpr double kLookAgainSeconds = 0.003;

/// The parser is fed so much at a time, and given up after a larger frame, so that its buffer stays small.
constexpr std::size_t kFeedSize = std::size_t{16} << 10;

Json runMessage(const Plan& plan, const Assignment& assignment, std::uint32_t ticket) {
    Json message{{"type", "run"}, {"ticket", ticket}, {"parts", Json::array()}};
    for (const std::size_t part : assignment.parts) {
        message["parts"].push_back({{"part", part}, {"spec", specOf(plan.parts[part])}});
    }
    if (assignment.resume) {
        message["resume"] = {{"part", assignment.resume->part}, {"position", assignment.resume->position}};
    }
    for (const Place& place : assignment.crashed) {
        message["crashed"].push_back({place.part, place.position});
    }
    return message;
}

class RingConnection final : public Connection {
public:
    RingConnection(Loop& loop, WorkerListener& listener, const std::string& greeting, RingDialect::Briefing& briefing,
                   Ends sockets)
        : listener_(listener),
          briefing_(briefing),
          workerEnd_(std::move(sockets.writing)),
          channel_(loop, std::move(sockets.reading), [this] { listener_.guard([this] { onBells(); }); }),
          lookAgain_(loop, [this] { listener_.guard([this] { look(); }); }) {
        ring_->wantsBell = true;
        channel_.write(greeting);
    }

    ~RingConnection() override { briefing_.awaitedOn.erase(&channel_); }

    std::pair<Descriptor, Descriptor> takeWorkerEnds() override {
        return {std::move(workerEnd_), ring_.takeDescriptor()};
    }

    void boot() override {
        send({{"type", "boot"}});
        if (briefing_.frame.empty()) {
            briefing_.awaitedOn.insert(&channel_);
        } else {
            channel_.write(briefing_.frame);
        }
    }

    void run(const Plan& plan, const Assignment& assignment) override { send(runMessage(plan, assignment, 0)); }

    [[nodiscard]] bool takesOffers() const override { return true; }

    void offer(const Plan& plan, const Assignment& assignment) override {
        ring_->offer = ++ticket_;
        send(runMessage(plan, assignment, ticket_));
    }

    bool revoke() override { return ring_->takeOffer(ticket_); }
    void halt() override { ring_->halted = true; }
    void stop() override { send({{"type", "stop"}}); }
    void drain() override { readRing(); }

    [[nodiscard]] std::string lastWords() const override {
        const auto& words = ring_->lastWords;
        return {words.begin(), std::find(words.begin(), words.end(), '\0')};
    }

private:
    void send(const Json& message) { channel_.write(messageFrame(message)); }

    void onBells() {
        const std::string_view bells = channel_.read();
        const auto syncs = std::count(bells.begin(), bells.end(), static_cast<char>(Bell::Sync));
        if (syncs + std::count(bells.begin(), bells.end(), static_cast<char>(Bell::Look)) != std::ssize(bells)) {
            throw ProtocolError("something wrote to its channel");
        }
        look();
        if (syncs > 0) {
            listener_.collectOutput();
        }
        for (auto left = syncs; left > 0; --left) {
            send({{"type", "synced"}});
        }
    }

    void look() {
        if (!readRing()) {
            ring_->wantsBell = true;
            if (!readRing()) {  // A frame may have come just before the flag was set.
                return;
            }
        }
        ring_->wantsBell = false;
        lookAgain_.start(kLookAgainSeconds);
    }

    bool readRing() {
        // An exception leaves the ring and the parser out of step for good.
        if (std::exchange(broken_, true)) {
            return false;
        }
        const bool any = ring_->drain([this](std::string_view bytes) {
            for (; !bytes.empty(); bytes.remove_prefix(std::min(kFeedSize, bytes.size()))) {
                parse(bytes.substr(0, kFeedSize));
            }
        });
        broken_ = false;
        return any;
    }

    void parse(std::string_view bytes) {
        parser_.feed(bytes);
        while (const auto frame = parser_.next()) {
            grown_ = grown_ || frame->payload.size() > kFeedSize;
            deliver(*frame);
        }
        if (grown_ && !parser_.midFrame()) {
            std::ignore = std::exchange(parser_, {});
            grown_ = false;
        }
    }

    void deliver(Frame frame) {
        if (frame.type == FrameType::Stdout || frame.type == FrameType::Stderr) {
            throw ProtocolError("raw output in the ring");
        }
        if (frame.type != FrameType::Message) {
            listener_.frame(frame);
            return;
        }
        Json message = parseMessage(frame.payload);
        const Json type = message["type"];
        if (type == "ready") {
            listener_.ready();
        } else if (type == "done") {
            listener_.done();
        } else if (type == "stopping") {
            listener_.stopping(message.value("warnings", std::vector<std::string>{}));
        } else {
            throw ProtocolError("an unknown message");
        }
    }

    WorkerListener& listener_;
    RingDialect::Briefing& briefing_;
    SharedRing ring_;
    Descriptor workerEnd_;
    Channel channel_;
    Timer lookAgain_;
    FrameParser parser_;
    std::uint32_t ticket_ = 0;
    bool broken_ = false;
    bool grown_ = false;
};

}  // namespace

void RingDialect::setBriefing(std::string frame) {
    briefing_.frame = std::move(frame);
    for (Channel* channel : std::exchange(briefing_.awaitedOn, {})) {
        channel->write(briefing_.frame);
    }
}

std::unique_ptr<Connection> RingDialect::connect(Loop& loop, WorkerListener& listener) {
    return std::make_unique<RingConnection>(loop, listener, greeting_, briefing_, openSockets("open a socket"));
}

}  // namespace tandem
