#include "ext/parent/stream.h"

#include <csignal>

#include "ext/parent/signals.h"
#include "ext/phpunit/settings.h"

namespace tandem {

Json ResultStream::ask(const Json& request, const char* answer) {
    link_.send(request);
    while (!error_ && !ended_) {
        if (Json message = readMessage(receive().payload); message.at("type") == answer) {
            return message;
        }
    }
    finish();
    throw std::runtime_error(error_.value_or("the supervisor ended the run before it began"));
}

Frame ResultStream::receive() {
    return link_.receive([this](int socket) {
        noticeInterrupts();
        waitForSocket(socket);
        noticeInterrupts();
    });
}

void ResultStream::noticeInterrupts() {
    if (const int number = takeFatalSignal()) {
        link_.send({{"type", "interrupt"}, {"signal", number}, {"patient", false}});
        interrupted_ = dying_ = true;
    } else if (!interrupted_ && phpunit::isInterrupted()) {
        link_.send({{"type", "interrupt"}, {"signal", SIGINT}, {"patient", true}});
        interrupted_ = true;
    } else if (!dying_ && stdoutClosed()) {
        throw std::runtime_error("stdout was closed, so the run was stopped");
    }
}

Json ResultStream::readMessage(std::string_view payload) {
    Json message = parseMessage(payload);
    if (message.at("type") == "error" && !error_) {
        error_ = message.at("message");
    } else if (message.at("type") == "end") {
        ended_ = true;
        notes_ = message.value("notes", notes_);
        std::ranges::copy(message.at("faults"), std::back_inserter(faults_));
        for (const Json& exit : message.at("exits")) {
            exits_.push_back({exit.at("status"), {exit.at("stdout"), exit.at("stderr")}});
            std::ranges::copy(exit.at("warnings"), std::back_inserter(warnings_));
        }
    }
    return message;
}

const Frame* ResultStream::peek() {
    while (!frame_ && !ended_) {
        const Frame frame = receive();
        if (frame.type == FrameType::Message) {
            readMessage(frame.payload);
        } else if (!dying_) {
            frame_ = frame;
        }
        if (frame.type == FrameType::PartEnd || ended_) {
            noticeInterrupts();
        }
    }
    if (ended_ && dying_) {
        link_.close();
        releaseFatalSignals();
    }
    return frame_ ? &*frame_ : nullptr;
}

void ResultStream::halt() {
    noticeInterrupts();
    if (!std::exchange(halted_, true) && !interrupted_) {
        link_.send({{"type", "halt"}});
    }
}

void ResultStream::interruptFromWorker() {
    halt();
    interrupted_ = true;
    phpunit::setInterrupted(true);
}

void ResultStream::finish() {
    while (peek() != nullptr) {
        pop();
    }
    releaseFatalSignals();
}

}  // namespace tandem
