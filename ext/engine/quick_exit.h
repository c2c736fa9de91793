// Ending the process once PHP's request has ended, without taking PHP apart.
#pragma once

namespace tandem {

/// Has the process exit at the end of the request, after all shutdown functions, destructors and streams, if the end
/// of PHP's modules would only free memory. Of other people's extensions that is not known.
void exitAfterRequest();

}  // namespace tandem
