// Taking PHP apart costs a template's child as much as its test did, because it copies each page that it frees.
#pragma once

namespace tandem::warm {

/// Has the process end with its request, after all shutdown functions, destructors and streams, if the rest would only
/// free memory. Of other people's extensions and native libraries that is not known.
void exitAfterRequest();

}  // namespace tandem::warm
