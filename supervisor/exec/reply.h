// The lines that a worker writes to descriptor 4.
#pragma once

#include <stdexcept>
#include <string_view>
#include <variant>

#include "supervisor/exec/suite.h"

namespace tandem {

/// A line that breaks the protocol. The message is a clause that says how.
struct MalformedLine : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct ReadyReply {
    std::vector<NamePath> units;
};

struct DoneReply {};

/// A test's path holds only its name.
using Reply = std::variant<ReadyReply, TestResult, DoneReply>;

/// Throws MalformedLine.
Reply parseReply(std::string_view line);

}  // namespace tandem
