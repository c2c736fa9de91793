// The failure of a system call, as a message for the user.
#pragma once

#include <stdexcept>
#include <string>
#include <system_error>

namespace tandem {

/// Throws "`what`: the system's reason", with advice if descriptors have run out.
[[noreturn]] inline void throwSystemError(const std::string& what, int error) {
    const bool exhausted = error == EMFILE || error == ENFILE;
    throw std::runtime_error(what + ": " + std::generic_category().message(error) +
                             (exhausted ? ". Use fewer workers, or allow more descriptors with `ulimit -n`" : ""));
}

}  // namespace tandem
