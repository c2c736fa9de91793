// Shortcuts through PHPUnit's own overhead. Each skips, defers or remembers work whose result is unread or already
// known, and is on only where the methods that it bypasses are ones that it was verified against.
#pragma once

#include "ext/engine/zend.h"

namespace tandem {

struct ShortcutContext {
    bool inWorker = false;
    /// In a worker: whether events of this class are sent to the parent.
    std::function<bool(zend_class_entry*)> isSent;
    /// Whether code other than PHPUnit's may read events, here or in the parent.
    std::function<bool()> hasForeignListeners;
    /// Whether anything may read the CPU times of events.
    std::function<bool()> readsCpuTimes = [] { return true; };
};

/// Call before PHPUnit's classes are compiled.
void installShortcuts(ShortcutContext context);

/// Call after the bootstrap, which may have replaced some of those classes.
void enableShortcuts();

/// Says on stderr which are on.
void explainShortcuts();

/// While this is set, the parent's printers may hold small writes back until flushPrinters().
void batchPrinters(bool batch);
void flushPrinters();

}  // namespace tandem
