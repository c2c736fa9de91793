// The failure of a system call, as a message for the user.
#pragma once

#include <cerrno>
#include <string>
#include <system_error>

namespace tandem {

/// Throws "`what`: the system's reason", with advice if descriptors have run out.
[[noreturn]] inline void throwSystemError(const std::string& what, int error) {
    const bool exhausted = error == EMFILE || error == ENFILE;
    const char* advice = exhausted ? " (use fewer workers, or allow more descriptors with `ulimit -n`)" : "";
    throw std::system_error(error, std::generic_category(), what + advice);
}

}  // namespace tandem
