// PHP runs a script's signal handlers between any two instructions, and they may throw, as PHPUnit's time limit does.
#pragma once

#include <utility>

#include "ext/engine/zend.h"

namespace tandem {

/// While it lives, those handlers wait.
class PostponedInterrupts {
public:
    PostponedInterrupts()
        : usual_(std::exchange(zend_interrupt_function, [](zend_execute_data*) { pending = true; })) {}
    PostponedInterrupts(const PostponedInterrupts&) = delete;
    PostponedInterrupts& operator=(const PostponedInterrupts&) = delete;
    ~PostponedInterrupts() {
        zend_interrupt_function = usual_;
        if (std::exchange(pending, false)) {
            zend_atomic_bool_store_ex(&EG(vm_interrupt), true);
        }
    }

private:
    static inline bool pending = false;

    decltype(zend_interrupt_function) usual_;
};

}  // namespace tandem
