// PHP's headers, and everything that differs between PHP versions.
#pragma once

// The C++ library comes first, because PHP's headers include some of it and define macros such as snprintf.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

extern "C" {
#include <php.h>

#include <SAPI.h>
#include <Zend/zend_ast.h>
#include <Zend/zend_attributes.h>
#include <Zend/zend_enum.h>
#include <Zend/zend_exceptions.h>
#include <Zend/zend_extensions.h>
#include <Zend/zend_observer.h>
#include <Zend/zend_system_id.h>
#include <ext/standard/info.h>
}

#undef snprintf
#undef vsnprintf

#if PHP_VERSION_ID < 80200 || defined(ZTS)
#error "Tandem needs PHP 8.2 or later, built without thread safety"
#endif

namespace tandem {

inline std::string_view view(const zend_string* string) {
    return {ZSTR_VAL(string), ZSTR_LEN(string)};
}

/// Call before any script is compiled. From PHP 8.4 on, class_exists() is otherwise called without its handler.
inline void keepCallsWrappable() {
#if PHP_VERSION_ID >= 80400
    if (void* function = zend_hash_str_find_ptr(CG(function_table), ZEND_STRL("class_exists"))) {
        static_cast<zend_internal_function*>(function)->frameless_function_infos = nullptr;
    }
#endif
}

/// What gc_status() adds from PHP 8.3 on, in its order, with times in nanoseconds.
inline std::optional<std::array<std::int64_t, 8>> collectorDetails([[maybe_unused]] const zend_gc_status& status) {
#if PHP_VERSION_ID >= 80300
    const auto whole = [](auto number) { return static_cast<std::int64_t>(number); };
    return {{whole(status.application_time), whole(status.collector_time), whole(status.dtor_time),
             whole(status.free_time), status.active, status.gc_protected, status.full, status.buf_size}};
#else
    return std::nullopt;
#endif
}

}  // namespace tandem
