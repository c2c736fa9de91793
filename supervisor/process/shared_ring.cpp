#include "supervisor/process/shared_ring.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include "supervisor/protocol/system_error.h"

namespace tandem {

SharedRing::SharedRing() : descriptor_(memfd_create("tandem-ring", MFD_CLOEXEC | MFD_ALLOW_SEALING)) {
    // Without the seal, a worker that truncates the file would kill the supervisor by SIGBUS.
    const bool made = descriptor_ && ftruncate(descriptor_.get(), sizeof(Ring)) == 0 &&
                      fcntl(descriptor_.get(), F_ADD_SEALS, F_SEAL_SHRINK) == 0;
    void* memory =
        made ? mmap(nullptr, sizeof(Ring), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor_.get(), 0) : MAP_FAILED;
    if (memory == MAP_FAILED) {
        throwSystemError("cannot share memory with a worker", errno);
    }
    ring_.reset(static_cast<Ring*>(memory));
}

void SharedRing::Unmap::operator()(Ring* ring) const {
    munmap(ring, sizeof(Ring));
}

}  // namespace tandem
