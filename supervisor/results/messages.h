// The messages that travel both between the parent and the supervisor, and in recordings.
#pragma once

#include <string>

#include "supervisor/protocol/message.h"
#include "supervisor/protocol/settings.h"
#include "supervisor/results/outcome.h"
#include "supervisor/schedule/plan.h"

namespace tandem {

/// A field that may be absent or null.
template <typename Type>
Type optionalField(const Json& message, const char* name) {
    const auto found = message.find(name);
    return found == message.end() || found->is_null() ? Type{} : found->get<Type>();
}

std::string messageFrame(const Json& message);

Part readPart(const Json& message);
Json specOf(const Part& part);

ShardChoice readShard(const Json& shard);

Json endMessage(const Outcome& outcome);
Outcome readOutcome(const Json& message);

}  // namespace tandem
