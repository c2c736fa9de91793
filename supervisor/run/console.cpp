#include "supervisor/run/console.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include "supervisor/protocol/descriptor.h"
#include "supervisor/protocol/say.h"
#include "supervisor/protocol/settings.h"
#include "supervisor/results/text.h"

namespace tandem {
namespace {

constexpr double kQuietSeconds = 1;
constexpr double kRedrawSeconds = 0.25;

Screen currentScreen() {
    Screen screen;
    if (winsize size{}; ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
        screen = {size.ws_col, size.ws_row};
    }
    screen.colour = environmentValue("NO_COLOR").empty();
    return screen;
}

}  // namespace

Console::Console(Loop& loop, std::function<std::optional<Status>()> status)
    : status_(std::move(status)),
      redraw_(loop, [this] { draw(); }),
      terminal_(isatty(STDERR_FILENO) != 0 && environmentValue("TERM") != "dumb") {}

void Console::say(const std::string& message) {
    makeWay();
    sayOnStderr(message);
}

void Console::makeWay() {
    erase();
    if (terminal_) {
        redraw_.start(kQuietSeconds);
    }
}

void Console::erase() {
    if (std::exchange(drawn_, false)) {
        writeAll(STDERR_FILENO, kEraseBelowCursor);
    }
}

void Console::draw() {
    redraw_.start(kRedrawSeconds);
    const bool inForeground = tcgetpgrp(STDERR_FILENO) == getpgrp();
    if (std::optional<Status> status = inForeground ? status_() : std::nullopt) {
        drawn_ = true;
        writeAll(STDERR_FILENO, drawBelowCursor(statusLines(std::move(*status), currentScreen())));
    } else {
        erase();
    }
}

}  // namespace tandem
