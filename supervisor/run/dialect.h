// How a run talks to its workers. The run owns the process, its output and its fate; a dialect owns the conversation.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "supervisor/process/loop.h"
#include "supervisor/protocol/descriptor.h"
#include "supervisor/protocol/frame.h"
#include "supervisor/schedule/plan.h"

namespace tandem {

/// A test, by the number of its part and its position in its class.
struct Place {
    std::size_t part = 0;
    std::uint64_t position = 0;

    bool operator==(const Place&) const = default;
};

/// A unit, or what crashes have left of it.
struct Assignment {
    std::vector<std::size_t> parts;  ///< All of the unit's, also those before `resume`.
    std::optional<Place> resume{};
    std::vector<Place> crashed{};
};

/// What a connection reports. For each part of an assignment: PartBegin, steps, PartEnd; and then done().
class WorkerListener : Pinned {
public:
    virtual ~WorkerListener() = default;

    virtual void ready() = 0;
    /// Throws ProtocolError if the frame is out of place.
    virtual void frame(Frame frame) = 0;
    virtual void done() = 0;
    /// The worker has accepted stop(), so that its exit is no fault.
    virtual void stopping(std::vector<std::string> warnings) = 0;
    /// Passes on what the worker's stdout and stderr hold now. Calls Connection::drain() before each read.
    virtual void collectOutput() = 0;
    /// Kills the worker, which counts as its crash.
    virtual void corrupt(const std::string& reason) = 0;

    /// A connection's callbacks go through this. A ProtocolError costs the worker; any other exception, the run.
    void guard(const Callback& callback) {
        try {
            callback();
        } catch (const ProtocolError& error) {
            corrupt(error.what());
        }
    }
};

/// The conversation with one worker process. It may call its listener from within any of these.
class Connection : Pinned {
public:
    virtual ~Connection() = default;

    /// Gives away what become the worker's descriptors 3 and 4.
    virtual std::pair<Descriptor, Descriptor> takeWorkerEnds() = 0;
    /// The slot's `setup` is done.
    virtual void boot() {}
    /// Called only when the worker is ready and idle.
    virtual void run(const Plan& plan, const Assignment& assignment) = 0;
    /// Whether offer() and revoke() work.
    [[nodiscard]] virtual bool takesOffers() const { return false; }
    /// Lets a busy worker go on with this assignment without asking.
    virtual void offer(const Plan& /*plan*/, const Assignment& /*assignment*/) {}
    /// Takes the offer back. Returns false if the worker has taken it.
    virtual bool revoke() { return true; }
    /// Asks the worker to start no further test. It may then report done() early.
    virtual void halt() {}
    /// Called when the worker has no assignment, perhaps before it is ready.
    virtual void stop() = 0;
    /// Reports, without blocking, all that the worker has sent so far. Also called after its death.
    virtual void drain() = 0;
    /// What a dead worker left to explain its death, beside its output.
    [[nodiscard]] virtual std::string lastWords() const { return {}; }
};

class Dialect : Pinned {
public:
    virtual ~Dialect() = default;

    /// Called before each worker process starts.
    virtual std::unique_ptr<Connection> connect(Loop& loop, WorkerListener& listener) = 0;
};

}  // namespace tandem
