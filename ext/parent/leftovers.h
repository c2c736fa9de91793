// The parent's copies of provider objects. They live until the workers are done, in case they own something that the
// workers' copies share, and then go silently, because the workers' copies have had their say.
#pragma once

#include "ext/engine/value.h"

namespace tandem {

/// Releases the tests. What their destructors print, throw or exit with is dropped.
void releaseSilently(std::vector<Value> tests);

}  // namespace tandem
