// The progress printer makes a system call for every dot. While the parent has more results to replay, this gathers
// what it prints into one write.
#include "ext/phpunit/internals.h"
#include "ext/phpunit/listeners.h"
#include "ext/shortcuts/shortcut.h"

namespace tandem {
namespace shortcuts {
namespace {

Class defaultPrinter{R"(PHPUnit\TextUI\Output\DefaultPrinter)"};
Hook printText{defaultPrinter, "print"};
Hook closePrinter{defaultPrinter, "flush"};

bool printersBatch = false;
Value heldPrinter;
std::string heldText;

Answer holdText(Call& call) {
    constexpr std::size_t kLargestBatch = 512;
    if (!printersBatch) {
        return kRunMethod;
    }
    if (heldPrinter.isNull() || heldPrinter.object() != call.self() || heldText.size() > kLargestBatch) {
        flushPrinters();
        heldPrinter = call.self();
    }
    heldText += view(Z_STR_P(call.argument(0)));
    return Value();
}

void installPrinters(Shortcut& shortcut) {
    if (!Shortcut::context.inWorker) {
        shortcut.handle(printText, holdText);
        shortcut.handle(closePrinter, [](Call&) {
            flushPrinters();
            return kRunMethod;
        });
    }
}

Shortcut printersShortcut{"printers", {printText, closePrinter}, installPrinters};

}  // namespace
}  // namespace shortcuts

void batchPrinters(bool batch) {
    flushPrinters();
    // Other subscribers and tracers write to the same streams by other ways.
    shortcuts::printersBatch = batch && !shortcuts::Shortcut::context.hasForeignListeners() &&
                               Items(phpunit::tracers.of(phpunit::mainDispatcher())).size() == 0;
}

void flushPrinters() {
    if (!shortcuts::heldText.empty()) {
        std::array<Value, 1> text{std::exchange(shortcuts::heldText, {})};
        shortcuts::printText.original(shortcuts::heldPrinter.object(), text);
    }
}

}  // namespace tandem
