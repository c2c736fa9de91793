// Objects whose properties are filled in when something first looks at them, by whatever means.
#pragma once

#include <memory>

#include "ext/engine/call.h"

namespace tandem {

/// What fills a lazy object. It lives in PHP's heap, like the object.
class Filler {
public:
    Filler() = default;
    Filler(const Filler&) = delete;
    Filler& operator=(const Filler&) = delete;
    virtual ~Filler() = default;

    /// Sets the properties that are still unset.
    virtual void fill(zend_object* object) = 0;

    /// What it holds that may lead back to the object, for the cycle collector.
    virtual zval* held() { return nullptr; }

    static void* operator new(std::size_t size) { return emalloc(size); }
    static void operator delete(void* memory) { efree(memory); }
};

/// An object of a class without magic methods. Properties that the caller sets can be read without filling it.
Value makeLazy(zend_class_entry* type, std::unique_ptr<Filler> filler);

/// Null unless the object is lazy and still unfilled.
Filler* fillerOf(zend_object* object);

/// Does nothing to any other object.
void fillIfLazy(zend_object* object);

/// Gives `target` the values of all properties of `source`, which is of the same class.
void copyProperties(zend_object* source, zend_object* target);

}  // namespace tandem
