// The event codec as two PHP functions, for phpt/ and the fuzzer: tandem\internal\encode() and decode().
#pragma once

namespace tandem {

/// Call while the module starts.
void registerCodecFunctions();

}  // namespace tandem
