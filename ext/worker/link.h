// A worker's end of its connection to the supervisor: frames go out through the ring, messages come in on the channel.
#pragma once

#include <deque>

#include "ext/engine/descriptor.h"
#include "ext/engine/frame_reader.h"
#include "supervisor/protocol/message.h"
#include "supervisor/protocol/ring.h"

namespace tandem {

class WorkerLink {
public:
    /// Takes over the descriptors that the supervisor passed, so that no test or child process finds them.
    WorkerLink();

    /// With `afterOutput`, which costs a system call, the frame follows all raw output written so far.
    void write(FrameType type, std::string_view payload = {}, bool afterOutput = true);

    /// Writes a message of this type, and rings.
    void announce(const char* type, Json fields = Json::object());

    void ringIfWanted();

    /// Waits for the next message.
    Json receive();

    /// The next message, if one is here already.
    const Json* waiting();

    Ring& ring() { return *ring_; }

    /// Whether this process is a test's fork of the worker. It writes nothing.
    static bool inFork();

private:
    void put(std::string_view bytes);
    void bell(Bell bell);
    void sync();
    bool readChannel(int flags);

    Descriptor channel_;
    Descriptor lifeline_;
    Descriptor stdout_;
    Descriptor stderr_;
    Ring* ring_ = nullptr;
    FrameReader reader_;
    std::deque<Json> messages_;
    bool synced_ = false;
};

}  // namespace tandem
