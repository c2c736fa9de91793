#include "supervisor/results/status.h"

#include <algorithm>
#include <cmath>

#include "supervisor/results/text.h"

namespace tandem {
namespace {

constexpr std::string_view kDim = "\x1b[2m";
constexpr std::string_view kRed = "\x1b[31m";

/// How many columns a byte of UTF-8 adds at most. Characters of three bytes or more may be wide.
std::size_t columnsOf(char byte) {
    const auto value = static_cast<unsigned char>(byte);
    if (value >= 0xe0) {
        return 2;
    }
    return (value & 0xc0) == 0x80 ? 0 : 1;
}

/// The number of bytes from `begin` that fit in `columns`.
template <typename Iterator>
std::size_t bytesThatFit(Iterator begin, Iterator end, std::size_t columns) {
    std::size_t used = 0;
    return std::find_if(begin, end, [&](char byte) { return (used += columnsOf(byte)) > columns; }) - begin;
}

/// `label`, and then as much of the end of `name` as fits, since that is where names differ.
std::string fitLine(const std::string& label, std::string_view name, std::size_t columns) {
    std::string text = printable(name);
    const std::size_t room = columns - std::min(columns, label.size());
    if (bytesThatFit(text.begin(), text.end(), room) < text.size()) {
        text.erase(0, text.size() - bytesThatFit(text.rbegin(), text.rend(), room - std::min<std::size_t>(room, 3)));
        text = "..." + text.substr(bytesThatFit(text.begin(), text.end(), 0));
    }
    text = label + text;
    return text.substr(0, bytesThatFit(text.begin(), text.end(), columns));
}

std::string headline(const Status& status) {
    std::string line =
        "tandem: " + std::to_string(status.finishedTests) + "/" + std::to_string(status.tests) + " tests";
    if (status.failures > 0) {
        line += ", " + std::to_string(status.failures) + " failed";
    }
    if (status.secondsLeft >= 1) {
        const auto seconds = std::llround(status.secondsLeft);
        line += ", about " +
                (seconds < 100 ? std::to_string(seconds) + " s" : std::to_string((seconds + 30) / 60) + " min");
        line += " left";
    }
    return line;
}

}  // namespace

std::vector<std::string> statusLines(Status status, Screen screen) {
    const std::size_t most = screen.rows / 3;
    std::vector<std::string> lines;
    const auto add = [&](std::string_view style, const std::string& label, std::string_view name) {
        const std::string line = fitLine(label, name, std::max<std::size_t>(screen.columns, 1) - 1);
        if (lines.size() < most) {
            lines.push_back(screen.colour && !style.empty() ? std::string(style) + line + "\x1b[m" : line);
        }
    };
    add({}, headline(status), {});
    if (status.failures > 0) {
        add(kRed, "  failed: ", status.lastFailure);
    }
    std::stable_sort(status.busy.begin(), status.busy.end(),
                     [](const auto& one, const auto& other) { return one.seconds > other.seconds; });
    for (std::size_t index = 0; index < status.busy.size() && lines.size() < most; ++index) {
        const Status::Busy& busy = status.busy[index];
        const std::size_t rest = status.busy.size() - index;
        if (index > 0 && rest > 1 && lines.size() + 1 == most) {
            add(kDim, "  and " + std::to_string(rest) + " more workers", {});
        } else {
            add(kDim, "  [" + std::to_string(busy.slot) + "] " + spellDuration(busy.seconds) + "  ", busy.name);
        }
    }
    return lines;
}

std::string drawBelowCursor(const std::vector<std::string>& lines) {
    std::string commands(kEraseBelowCursor);
    if (lines.empty()) {
        return commands;
    }
    // A saved cursor does not follow scrolling, so room is made first, by a line feed that keeps the column.
    for (std::size_t count = 0; count < lines.size(); ++count) {
        commands += "\033D";
    }
    commands += "\033[" + std::to_string(lines.size()) + "A\0337\033[?7l";
    for (const std::string& line : lines) {
        commands += "\033[B\r" + line;
    }
    return commands + "\033[?7h\0338";
}

}  // namespace tandem
