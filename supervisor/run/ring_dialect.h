// The dialect of PHP workers: messages to them on a socket, and frames from them in shared memory.
#pragma once

#include <set>
#include <string>

#include "supervisor/process/channel.h"
#include "supervisor/run/dialect.h"

namespace tandem {

class RingDialect final : public Dialect {
public:
    /// A worker needs it before it can be ready, so it is sent as soon as there is one.
    struct Briefing {
        std::string frame;
        std::set<Channel*> awaitedOn;
    };

    /// Both are whole Message frames, the same for every worker.
    void setGreeting(std::string frame) { greeting_ = std::move(frame); }
    void setBriefing(std::string frame);

    std::unique_ptr<Connection> connect(Loop& loop, WorkerListener& listener) override;

private:
    std::string greeting_;
    Briefing briefing_;
};

}  // namespace tandem
