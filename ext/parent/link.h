// The parent's end of its connection to the supervisor, which it starts.
#pragma once

#include <sys/types.h>

#include <functional>

#include "ext/engine/descriptor.h"
#include "ext/engine/frame_reader.h"
#include "supervisor/protocol/message.h"

namespace tandem {

class ParentLink {
public:
    ParentLink();
    ParentLink(const ParentLink&) = delete;
    ParentLink& operator=(const ParentLink&) = delete;
    ~ParentLink() { close(); }

    /// Messages are collected until flush(), or until the parent waits.
    void queue(const Json& message) { putMessage(outgoing_, message); }
    void flush();
    void send(const Json& message) {
        queue(message);
        flush();
    }

    /// The next frame, valid until the next call. `wait` is called with the socket until there is one to read.
    Frame receive(const std::function<void(int)>& wait);

    /// Hangs up, which ends the run if it has not ended, and waits until the supervisor has cleaned up and exited.
    void close();

private:
    [[noreturn]] void reportDeath();

    Descriptor socket_;
    pid_t supervisor_ = 0;
    std::string outgoing_;
    FrameReader reader_;
    bool onTerminal_ = isatty(STDERR_FILENO) != 0;
};

}  // namespace tandem
