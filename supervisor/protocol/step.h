// Steps: the pieces of a part that a worker announces, so that the supervisor knows what is in flight.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "supervisor/protocol/bytes.h"

namespace tandem {

/// Recordings store these values, so they never change.
enum class StepKind : std::uint8_t { Build = 0, BeforeClass = 1, Test = 2, AfterClass = 3, None = 4 };

/// The payload of a StepBegin frame.
struct StepBegin {
    StepKind kind = StepKind::None;
    std::uint64_t position = 0;     ///< Of a test, within its class.
    std::uint64_t nanoseconds = 0;  ///< CLOCK_MONOTONIC.
    std::string_view name;          ///< Of a test, for people.

    void put(std::string& out) const {
        out.push_back(static_cast<char>(kind));
        putNumber(out, position);
        putNumber(out, nanoseconds);
        out.append(name);
    }

    static StepBegin parse(std::string_view payload) {
        ByteReader reader(payload);
        StepBegin step{static_cast<StepKind>(reader.byte()), reader.number(), reader.number(), reader.rest()};
        if (step.kind >= StepKind::None) {
            throw ProtocolError("unknown kind of step");
        }
        return step;
    }
};

/// The payload of a StepEnd frame.
struct StepEnd {
    bool failed = false;            ///< The step holds a failure or an error.
    bool endsClass = false;         ///< A before-class method threw or skipped, so no test follows.
    std::uint64_t nanoseconds = 0;  ///< CLOCK_MONOTONIC.

    void put(std::string& out) const {
        out.push_back(static_cast<char>((failed ? 1 : 0) | (endsClass ? 2 : 0)));
        putNumber(out, nanoseconds);
    }

    static StepEnd parse(std::string_view payload) {
        ByteReader reader(payload);
        const std::uint8_t flags = reader.byte();
        return {(flags & 1) != 0, (flags & 2) != 0, reader.number()};
    }
};

/// The payload of a worker's PartEnd if PHPUnit has stopped there, which it may do before the run is halted.
inline constexpr std::string_view kStoppedPart = "stopped";

}  // namespace tandem
