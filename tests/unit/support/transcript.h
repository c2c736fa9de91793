// A sink that spells out what it is given.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "supervisor/protocol/message.h"
#include "supervisor/protocol/step.h"
#include "supervisor/run/sink.h"

namespace tandem {

/// In `text`, events and output stand as they are, `|` ends a part, and a crash is `<step@position cause: words>`.
class Transcript final : public Sink {
public:
    void take(std::size_t /*part*/, std::string_view frames) override {
        FrameParser parser;
        parser.feed(frames);
        while (const auto frame = parser.next()) {
            text += spell(*frame);
        }
        text += parser.midFrame() ? "<half a frame>" : "";
        onChange();
    }

    [[nodiscard]] bool full() const override { return text.size() >= room; }
    void error(const std::string& message) override { errors += message; }
    void end(const Outcome& given) override {
        outcome = given;
        onChange();
    }

    std::string text;
    std::string errors;
    std::optional<Outcome> outcome;
    std::size_t room = SIZE_MAX;
    std::function<void()> onChange = [] {};

private:
    static std::string spell(Frame frame) {
        switch (frame.type) {
            case FrameType::Event:
            case FrameType::Stdout:
            case FrameType::Stderr:
                return std::string(frame.payload);
            case FrameType::PartEnd:
                return "|";
            case FrameType::Crash: {
                const Json crash = parseMessage(frame.payload);
                const std::string step = std::array{"build", "before", "test", "after", "between"}.at(crash["step"]);
                return "<" + step + "@" + crash["position"].dump() + " " + crash["cause"].get<std::string>() + ": " +
                       crash["lastWords"].get<std::string>() + ">";
            }
            default:
                return {};
        }
    }
};

}  // namespace tandem
