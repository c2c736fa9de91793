#include "supervisor/exec/reply.h"

#include "supervisor/protocol/message.h"
#include "supervisor/results/text.h"

namespace tandem {
namespace {

/// An absent field counts as null.
const Json& replyField(const Json& object, const char* key) {
    static const Json absent;
    const auto found = object.find(key);
    return found == object.end() ? absent : *found;
}

void requireOfReply(bool holds, const char* rule) {
    if (!holds) {
        throw MalformedLine(rule);
    }
}

NamePath parseListedUnit(const Json& unit) {
    const Json& name = unit.is_object() ? replyField(unit, "name") : unit;
    const Json& suites = replyField(unit, "suites");
    requireOfReply(name.is_string(), R"(a unit must be a string, or an object with a "name")");
    requireOfReply(suites.is_null() || (suites.is_array() && std::ranges::all_of(suites, &Json::is_string)),
                   R"("suites" must be a list of strings)");
    NamePath path(suites.begin(), suites.end());
    path.push_back(name.get<std::string>());
    return path;
}

ReadyReply parseReadyReply(const Json& reply) {
    const Json& units = replyField(reply, "units");
    requireOfReply(units.is_array(), R"("units" must be a list)");
    ReadyReply ready;
    for (const Json& unit : units) {
        ready.units.push_back(parseListedUnit(unit));
    }
    return ready;
}

Verdict parseVerdict(const Json& status) {
    if (status == "passed") {
        return Verdict::Passed;
    }
    if (status == "skipped") {
        return Verdict::Skipped;
    }
    requireOfReply(status == "failed", R"("status" must be "passed", "failed" or "skipped")");
    return Verdict::Failed;
}

TestResult parseTestReply(const Json& reply) {
    const Json& name = replyField(reply, "name");
    const Json& message = replyField(reply, "message");
    const Json& attempts = replyField(reply, "attempts");
    requireOfReply(name.is_string(), R"("name" must be a string)");
    requireOfReply(message.is_null() || message.is_string(), R"("message" must be a string)");
    requireOfReply(attempts.is_null() || (attempts.is_number_unsigned() && attempts != 0),
                   R"("attempts" must be a whole number from 1)");
    return {.path = {name.get<std::string>()},
            .verdict = parseVerdict(replyField(reply, "status")),
            .message = message.is_null() ? "" : message.get<std::string>(),
            .attempts = attempts.is_null() ? 1 : attempts.get<std::uint64_t>()};
}

}  // namespace

Reply parseReply(std::string_view line) {
    // Bytes that are not UTF-8 become U+FFFD, so that a test which quotes them does not end the run.
    const Json reply = Json::parse(validUtf8(line), nullptr, false);
    requireOfReply(reply.is_object(), "it is not one JSON object");
    const Json& type = replyField(reply, "type");
    if (type == "ready") {
        return parseReadyReply(reply);
    }
    if (type == "test") {
        return parseTestReply(reply);
    }
    requireOfReply(type == "done", R"("type" must be "ready", "test" or "done")");
    return DoneReply{};
}

}  // namespace tandem
