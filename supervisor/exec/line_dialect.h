// The line protocol as a dialect: each unit is one part with one step.
#pragma once

#include <functional>

#include "supervisor/exec/suite.h"
#include "supervisor/run/dialect.h"

namespace tandem {

class LineDialect : public Dialect {
public:
    struct Callbacks {
        Callback listed;                                 ///< The first worker has filled the suite's units.
        std::function<void(const std::string&)> broken;  ///< A worker broke the protocol, and is heard no more.
    };

    LineDialect(ListedSuite& suite, Callbacks callbacks) : suite_(suite), callbacks_(std::move(callbacks)) {}

    std::unique_ptr<Connection> connect(Loop& loop, WorkerListener& listener) override;

private:
    ListedSuite& suite_;
    Callbacks callbacks_;
};

}  // namespace tandem
