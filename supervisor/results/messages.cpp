#include "supervisor/results/messages.h"

namespace tandem {

std::string messageFrame(const Json& message) {
    std::string frame;
    putMessage(frame, message);
    return frame;
}

Part readPart(const Json& message) {
    Part part;
    message.at("key").get_to(part.key);
    part.file = optionalField<std::string>(message, "file");
    part.unit = optionalField<std::size_t>(message, "unit");
    message.at("first").get_to(part.first);
    message.at("tests").get_to(part.tests);
    message.at("digest").get_to(part.digest);
    part.locks = optionalField<std::vector<std::string>>(message, "locks");
    part.exclusive = optionalField<bool>(message, "exclusive");
    Json::to_msgpack(optionalField<Json>(message, "spec"), part.spec);
    part.spec.shrink_to_fit();
    return part;
}

Json specOf(const Part& part) {
    return part.spec.empty() ? Json() : Json::from_msgpack(part.spec);
}

ShardChoice readShard(const Json& shard) {
    const ShardChoice choice{shard.at("index"), shard.at("count")};
    if (choice.index < 1 || choice.index > choice.count) {
        throw ProtocolError("a shard that does not exist");
    }
    return choice;
}

Json endMessage(const Outcome& outcome) {
    Json exits = Json::array();
    for (const WorkerExit& exit : outcome.exits) {
        exits.push_back(
            {{"status", exit.status}, {"stdout", exit.out}, {"stderr", exit.err}, {"warnings", exit.warnings}});
    }
    return {{"type", "end"}, {"faults", outcome.faults}, {"exits", std::move(exits)}};
}

Outcome readOutcome(const Json& message) {
    Outcome outcome{message.at("faults"), {}};
    for (const Json& exit : message.at("exits")) {
        outcome.exits.push_back({exit.at("status"), exit.at("stdout"), exit.at("stderr"),
                                 exit.value("warnings", std::vector<std::string>{})});
    }
    return outcome;
}

}  // namespace tandem
