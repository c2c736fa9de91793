#include "supervisor/run/parent_channel.h"

#include "supervisor/results/messages.h"

namespace tandem {
namespace {

constexpr std::size_t kParentQueueLimit = std::size_t{64} << 10;

}  // namespace

ParentChannel::ParentChannel(Loop& loop, Descriptor socket, Owner owner)
    : loop_(loop),
      owner_(std::move(owner)),
      channel_(
          loop, std::move(socket), [this] { onReadable(); },
          [this] {
              stopIfOver();
              owner_.drained();
          }) {}

void ParentChannel::onReadable() {
    parser_.feed(channel_.read());
    if (channel_.closed() && !ended_) {
        gone_ = true;
        owner_.gone();
    }
    while (const auto frame = parser_.next()) {
        const Json message = parseMessage(frame->payload);
        if (message.at("type") == "waiting") {
            waitingAt_ = message.at("bytes");
        } else if (!ended_) {
            owner_.message(message);
        }
    }
}

void ParentChannel::write(std::string_view bytes) {
    sent_ += bytes.size();
    channel_.write(bytes);
}

void ParentChannel::send(const Json& message) {
    write(messageFrame(message));
}

void ParentChannel::take(std::size_t /*part*/, std::string_view frames) {
    write(frames);
}

bool ParentChannel::full() const {
    return channel_.queued() > kParentQueueLimit;
}

void ParentChannel::error(const std::string& message) {
    failed_ = true;
    send({{"type", "error"}, {"message", message}});
}

void ParentChannel::end(const Outcome& outcome) {
    Json message = endMessage(outcome);
    message["notes"] = notes_;
    send(message);
    ended_ = true;
    stopIfOver();
}

void ParentChannel::stopIfOver() {
    if (ended_ && channel_.queued() == 0) {
        loop_.stop();
    }
}

}  // namespace tandem
