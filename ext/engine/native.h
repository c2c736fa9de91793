// Functions and methods that PHP code can call and that are written in C++.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "ext/engine/call.h"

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

/// The key under which unlist() leaves a function or class.
inline std::string unlistedName(std::string_view name) {
    return std::string(1, '\0').append(name);
}

/// Keeps one of Tandem's functions or classes out of get_defined_functions() or get_declared_classes(), from which a
/// provider may make data sets.
inline void unlist(zend_array* table, std::string_view name) {
    const std::string key = unlistedName(name);
    zend_hash_set_bucket_key(table, reinterpret_cast<Bucket*>(zend_hash_str_find(table, name.data(), name.size())),
                             zend_string_init_interned(key.data(), key.size(), true));
}

/// Call while the module starts. PHP code calls the function by its unlistedName().
inline void registerUnlisted(const char* name, zif_handler handler) {
    const std::array<zend_function_entry, 2> entries{nativeFunction(name, handler)};
    zend_register_functions(nullptr, entries.data(), nullptr, MODULE_PERSISTENT);
    unlist(CG(function_table), name);
}

/// Replaces a function of PHP's own, if it has that function. `original` is set to what it was.
inline void wrapBuiltin(zend_function* function, zif_handler& original, zif_handler wrapper) {
    if (function != nullptr && function->type == ZEND_INTERNAL_FUNCTION) {
        original = std::exchange(function->internal_function.handler, wrapper);
    }
}

struct BuiltinWrapper {
    const char* function;
    void (*call)(zif_handler original, INTERNAL_FUNCTION_PARAMETERS);
};

/// Does the same for each entry of a constant table, once only.
template <const auto& Table, std::size_t Index = 0>
void wrapBuiltins() {
    if constexpr (Index < Table.size()) {
        static zif_handler original = nullptr;
        if (original == nullptr) {
            wrapBuiltin(findFunction(Table[Index].function), original, [](INTERNAL_FUNCTION_PARAMETERS) {
                Table[Index].call(original, INTERNAL_FUNCTION_PARAM_PASSTHRU);
            });
        }
        wrapBuiltins<Table, Index + 1>();
    }
}

}  // namespace tandem
