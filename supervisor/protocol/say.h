// Tandem's own messages, which go to stderr and never into a report.
#pragma once

#include <string>
#include <string_view>

#include "supervisor/protocol/descriptor.h"

namespace tandem {

inline void sayOnStderr(std::string_view message) {
    writeAll(STDERR_FILENO, "tandem: " + std::string(message) + '\n');
}

}  // namespace tandem
