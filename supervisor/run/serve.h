// `tandem serve`: the supervisor as the extension starts it. See docs/protocol.md.
#pragma once

namespace tandem {

/// Serves the parent on descriptor 3 until the run ends, and returns the exit status.
int serve();

}  // namespace tandem
