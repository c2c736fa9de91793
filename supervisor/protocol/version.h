// The version that the extension and the supervisor compare when they meet.
#pragma once

namespace tandem {

inline constexpr const char* kVersion = "0.1.1";

}  // namespace tandem
