// Calls from C++ into PHP. PHP's exceptions and bailouts become C++ exceptions, and turn back at the boundary.
#pragma once

#include <array>
#include <span>

#include "ext/engine/value.h"

namespace tandem {

/// PHP has an exception pending, which may be the one that exit() uses.
struct PhpException {};

/// PHP has met a fatal error.
struct Bailout {};

Value invoke(zend_function* function, zend_object* self, zend_class_entry* scope, std::span<Value> arguments);

/// Null if there is none. Visibility is ignored here and in the calls below.
zend_function* findMethod(zend_class_entry* type, std::string_view name);
zend_function* findFunction(std::string_view name);
zend_function* requireMethod(zend_class_entry* type, std::string_view name);

inline bool isDeclared(std::string_view lowerCaseName) {
    return zend_hash_str_exists(EG(class_table), lowerCaseName.data(), lowerCaseName.size());
}

/// Autoloads. Null if there is none.
zend_class_entry* findClass(std::string_view name);

template <typename... Arguments>
Value callKnown(zend_function* function, zend_object* self, zend_class_entry* scope, Arguments&&... arguments) {
    std::array<Value, sizeof...(Arguments)> values{Value(std::forward<Arguments>(arguments))...};
    return invoke(function, self, scope, values);
}

template <typename... Arguments>
Value callMethod(const Value& self, std::string_view name, Arguments&&... arguments) {
    zend_object* object = self.object();
    return callKnown(requireMethod(object->ce, name), object, object->ce, std::forward<Arguments>(arguments)...);
}

template <typename... Arguments>
Value callStatic(zend_class_entry* type, std::string_view name, Arguments&&... arguments) {
    return callKnown(requireMethod(type, name), nullptr, type, std::forward<Arguments>(arguments)...);
}

/// Does nothing, and returns null, if PHP lacks the function.
template <typename... Arguments>
Value callFunction(std::string_view name, Arguments&&... arguments) {
    zend_function* function = findFunction(name);
    return function == nullptr ? Value() : callKnown(function, nullptr, nullptr, std::forward<Arguments>(arguments)...);
}

template <typename... Arguments>
Value construct(zend_class_entry* type, Arguments&&... arguments) {
    Value object = Value::blank(type);
    if (type->constructor != nullptr) {
        callKnown(type->constructor, object.object(), type, std::forward<Arguments>(arguments)...);
    }
    return object;
}

/// Evaluates PHP source, given without its opening tag, and returns what it returns.
Value evaluate(std::string_view source);

/// Does what `require` does, but through no stream wrapper and under no error handler of the script's.
void requirePlainFile(const std::string& file);

/// Takes the pending exception away from PHP.
Value takeException();

/// Ends the script as exit() does.
[[noreturn]] void exitScript(int status);

/// Call inside a catch block, at the boundary. Returns whether the caller must go on with PHP's bailout.
bool handOverFailure();

/// Runs `body` for PHP. No C++ exception leaves it: any but the two above ends the script with exit code 2.
template <typename Body>
void atBoundary(const Body& body) {
    bool bailout = false;
    try {
        body();
    } catch (...) {
        bailout = handOverFailure();
    }
    if (bailout) {
        zend_bailout();
    }
}

}  // namespace tandem
