// A Ring in memory that a child can map too.
#pragma once

#include <memory>

#include "supervisor/protocol/descriptor.h"
#include "supervisor/protocol/ring.h"

namespace tandem {

class SharedRing {
public:
    SharedRing();

    Ring* operator->() const { return ring_.get(); }
    /// The mapping stays when the descriptor is closed.
    Descriptor takeDescriptor() { return std::move(descriptor_); }

private:
    struct Unmap {
        void operator()(Ring* ring) const;
    };

    Descriptor descriptor_;
    std::unique_ptr<Ring, Unmap> ring_;
};

}  // namespace tandem
