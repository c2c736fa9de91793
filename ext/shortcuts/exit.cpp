// A run ends with the exit of every worker and then of the parent, each of which unloads all of PHP's modules first.
#include "ext/engine/quick_exit.h"
#include "ext/shortcuts/shortcut.h"

namespace tandem::shortcuts {
namespace {

void installExit(Shortcut& shortcut) {
    if (shortcut.isOn()) {
        exitAfterRequest();
    }
}

Shortcut exitShortcut{"exit", {}, installExit, true};

}  // namespace
}  // namespace tandem::shortcuts
