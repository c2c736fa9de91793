// What a dying worker leaves in the ring for the report of its crash.
#pragma once

#include "supervisor/protocol/ring.h"

namespace tandem {

/// Keeps the text of a fatal error, which PHP may be set not to print. Call while the module starts.
void keepFatalErrors(Ring& ring);

/// Keeps the PHP stack when the supervisor's TERM arrives.
void keepStackOnTermination();

}  // namespace tandem
