// The dialect of PHP workers: messages to them on a socket, and frames from them in shared memory.
#pragma once

#include <string>

#include "supervisor/run/dialect.h"

namespace tandem {

class RingDialect final : public Dialect {
public:
    /// Both are whole Message frames, the same for every worker.
    void setGreeting(std::string frame) { greeting_ = std::move(frame); }
    void setBriefing(std::string frame) { briefing_ = std::move(frame); }

    std::unique_ptr<Connection> connect(Loop& loop, WorkerListener& listener) override;

private:
    std::string greeting_;
    std::string briefing_;
};

}  // namespace tandem
