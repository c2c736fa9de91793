// The error that ends a command with exit code 2.
#pragma once

#include <stdexcept>

namespace tandem {

/// The command cannot start. The message says why, and what to do.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

}  // namespace tandem
