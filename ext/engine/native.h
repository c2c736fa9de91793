// Functions and methods that PHP code can call and that are written in C++.
#pragma once

#include <utility>

#include "ext/engine/zend.h"

namespace tandem {

ZEND_BEGIN_ARG_INFO_EX(kOptionalArgument, 0, 0, 0)
ZEND_ARG_INFO(0, argument)
ZEND_END_ARG_INFO()

/// An entry for a table of functions, which ends with an empty one. It takes one untyped argument or none.
static inline zend_function_entry nativeFunction(const char* name, zif_handler handler) {
    zend_function_entry entry{};
    entry.fname = name;
    entry.handler = handler;
    entry.arg_info = kOptionalArgument;
    entry.num_args = 1;
    entry.flags = ZEND_ACC_PUBLIC;
    return entry;
}

/// Replaces a function of PHP's own, if it has that function. `original` is set to what it was.
inline void wrapBuiltin(zend_function* function, zif_handler& original, zif_handler wrapper) {
    if (function != nullptr && function->type == ZEND_INTERNAL_FUNCTION) {
        original = std::exchange(function->internal_function.handler, wrapper);
    }
}

}  // namespace tandem
