// Pipes and pairs of sockets. All are closed on exec.
#pragma once

#include "supervisor/protocol/descriptor.h"

namespace tandem {

/// Both ends of a pipe, or of a pair of sockets, where each end does both.
struct Ends {
    Descriptor reading;
    Descriptor writing;
};

Ends openPipe();
Ends openSockets();

}  // namespace tandem
