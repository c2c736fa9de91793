// Whether PHP's cycle collector takes note of what may have become garbage.
#pragma once

#include "ext/engine/zend.h"

namespace tandem {

/// Sets that for as long as it lives.
class CycleWatch {
public:
    explicit CycleWatch(bool watched) : wasProtected_(gc_protect(!watched)) {}
    CycleWatch(const CycleWatch&) = delete;
    CycleWatch& operator=(const CycleWatch&) = delete;
    ~CycleWatch() { gc_protect(wasProtected_); }

private:
    bool wasProtected_;
};

}  // namespace tandem
