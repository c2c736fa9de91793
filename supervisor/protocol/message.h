// Control messages: JSON objects with a "type", as MessagePack, so that paths and names may hold any bytes.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "supervisor/protocol/frame.h"

namespace tandem {

using Json = nlohmann::json;

inline std::string messagePayload(const Json& message) {
    std::string payload;
    Json::to_msgpack(message, payload);
    return payload;
}

inline void putMessage(std::string& out, const Json& message) {
    putFrame(out, FrameType::Message, messagePayload(message));
}

/// The library's message, without its identifier in brackets.
inline std::string causeOf(const Json::exception& error) {
    const std::string_view message = error.what();
    return std::string(message.substr(message.find("] ") + 2));
}

inline Json parseMessage(std::string_view payload) {
    Json message = Json::from_msgpack(payload, true, false);
    if (!message.is_object()) {
        throw ProtocolError("corrupt control message");
    }
    return message;
}

}  // namespace tandem
