// The live status as text and terminal commands. It touches no terminal itself.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tandem {

struct Status {
    struct Busy {
        std::size_t slot = 0;
        std::string name;
        double seconds = 0;
    };

    std::uint64_t finishedTests = 0;
    std::uint64_t tests = 0;
    std::uint64_t failures = 0;
    std::string lastFailure;
    double secondsLeft = 0;  ///< 0 if unknown.
    std::vector<Busy> busy;
};

struct Screen {
    std::size_t columns = 80;
    std::size_t rows = 24;
    bool colour = false;
};

/// Lines that each fit the screen's width, and together a third of its height. The longest activities come first.
std::vector<std::string> statusLines(Status status, Screen screen);

/// Replaces whatever is below the cursor with `lines`, and leaves the cursor where it was, even in mid-line.
std::string drawBelowCursor(const std::vector<std::string>& lines);

inline constexpr std::string_view kEraseBelowCursor = "\x1b[J";

}  // namespace tandem
