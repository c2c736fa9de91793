#include "ext/worker/link.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/socket.h>

namespace tandem {
namespace {

constexpr const char* kChannelLost = "the worker has lost its channel to the supervisor";

bool workerWasForked = false;

Descriptor takeOver(int number) {
    return outOfTheWay(Descriptor(number).get(), "take over the supervisor's descriptors");
}

}  // namespace

WorkerLink::WorkerLink()
    : channel_(takeOver(kChannelDescriptor)),
      lifeline_(takeOver(kLifelineDescriptor)),
      stdout_(takeOver(kStdoutDescriptor)),
      stderr_(takeOver(kStderrDescriptor)) {
    const Descriptor memory = takeOver(kRingDescriptor);
    void* mapping = mmap(nullptr, sizeof(Ring), PROT_READ | PROT_WRITE, MAP_SHARED, memory.get(), 0);
    if (mapping == MAP_FAILED) {
        throw std::system_error(errno, std::generic_category(), "cannot map the supervisor's memory");
    }
    ring_ = static_cast<Ring*>(mapping);
    fcntl(channel_.get(), F_SETFL, 0);
    pthread_atfork(nullptr, nullptr, [] { workerWasForked = true; });
}

bool WorkerLink::inFork() {
    return workerWasForked;
}

void WorkerLink::write(FrameType type, std::string_view payload, bool afterOutput) {
    std::array<pollfd, 2> pipes{{{stdout_.get(), POLLIN, 0}, {stderr_.get(), POLLIN, 0}}};
    if (afterOutput && !inFork() && poll(pipes.data(), pipes.size(), 0) != 0 &&
        ((pipes[0].revents | pipes[1].revents) & POLLIN) != 0) {
        sync();
    }

    const auto header = frameHeader(type, payload.size());
    put({header.data(), header.size()});
    put(payload);
}

void WorkerLink::put(std::string_view bytes) {
    while (!inFork() && !(bytes = ring_->write(bytes)).empty()) {
        sync();
    }
}

void WorkerLink::announce(const char* type, Json fields) {
    fields["type"] = type;
    write(FrameType::Message, messagePayload(fields));
    bell(Bell::Look);
}

void WorkerLink::ringIfWanted() {
    if (ring_->wantsBell.load() && ring_->wantsBell.exchange(false)) {
        bell(Bell::Look);
    }
}

void WorkerLink::bell(Bell bell) {
    while (!inFork() && send(channel_.get(), &bell, 1, MSG_NOSIGNAL) < 0) {
        if (errno != EINTR) {
            throw std::system_error(errno, std::generic_category(), kChannelLost);
        }
    }
}

void WorkerLink::sync() {
    bell(Bell::Sync);
    while (!std::exchange(synced_, false)) {
        readChannel(0);
    }
}

bool WorkerLink::readChannel(int flags) {
    const FrameReader::Result result = reader_.receive(channel_.get(), flags);
    if (result == FrameReader::Result::Closed) {
        throw std::runtime_error(kChannelLost);
    }
    while (const auto frame = reader_.next()) {
        Json message = parseMessage(frame->payload);
        if (message.at("type") == "synced") {
            synced_ = true;
        } else {
            messages_.push_back(std::move(message));
        }
    }
    return result == FrameReader::Result::Bytes;
}

Json WorkerLink::receive() {
    while (messages_.empty()) {
        readChannel(0);
    }
    Json message = std::move(messages_.front());
    messages_.pop_front();
    return message;
}

const Json* WorkerLink::waiting() {
    while (messages_.empty() && readChannel(MSG_DONTWAIT)) {
    }
    return messages_.empty() ? nullptr : &messages_.front();
}

}  // namespace tandem
