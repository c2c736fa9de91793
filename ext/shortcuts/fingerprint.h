// Recognises PHPUnit's code by a hash of its source text. It reads the file rather than the syntax tree, because
// opcache may have compiled the class in another process.
#pragma once

#include "ext/shortcuts/shortcut.h"

namespace tandem::shortcuts {

struct Fingerprint {
    std::string label;
    std::uint64_t hash = 0;

    /// Whether verified.inc lists it.
    [[nodiscard]] bool isVerified() const;

    /// The hash and the label, as scripts/fingerprints reads them.
    [[nodiscard]] std::string text() const;
};

Fingerprint fingerprintOf(const Source& source);

/// Frees the files that fingerprintOf() has read.
void forgetSourceFiles();

}  // namespace tandem::shortcuts
