// The event codec as two PHP functions, for phpt/: tandem\internal\encode() and decode(), both unlisted.
#pragma once

namespace tandem {

/// Call while the module starts.
void registerCodecFunctions();

}  // namespace tandem
