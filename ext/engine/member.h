// Classes, methods and properties that are named in C++ and looked up in PHP on first use.
#pragma once

#include "ext/engine/call.h"

namespace tandem {

/// The spellings of a name that differs between versions, separated by "|".
std::vector<std::string_view> spellings(std::string_view name);

class Class {
public:
    explicit constexpr Class(const char* name) : name_(name) {}

    [[nodiscard]] const char* name() const { return name_; }

    /// Spares the autoloaders the names that other versions have.
    static inline bool (*mayExist)(std::string_view name) = [](std::string_view) { return true; };

    /// Autoloads. Null if this version has no such class.
    zend_class_entry* find();
    zend_class_entry* get() { return type_ != nullptr ? type_ : require(); }

    bool describes(const zend_object* object) {
        zend_class_entry* type = searched_ ? type_ : find();
        return type != nullptr && instanceof_function(object->ce, type);
    }

private:
    zend_class_entry* require();

    const char* name_;
    zend_class_entry* type_ = nullptr;
    bool searched_ = false;
};

/// A method that is called as it is declared in its class, whatever its visibility.
class Method {
public:
    constexpr Method(Class& owner, const char* name) : owner_(owner), name_(name) {}

    zend_function* find();
    zend_function* get() { return function_ != nullptr ? function_ : require(); }
    /// Whether its compiled code has a string that ends with this text.
    bool mentions(std::string_view text);
    [[nodiscard]] std::string label() const { return std::string(owner_.name()) + "::" + name_ + "()"; }
    [[nodiscard]] Class& owner() const { return owner_; }
    [[nodiscard]] const char* name() const { return name_; }

    template <typename... Arguments>
    Value on(const Value& self, Arguments&&... arguments) {
        return callKnown(get(), self.object(), self.object()->ce, std::forward<Arguments>(arguments)...);
    }

    template <typename... Arguments>
    Value call(Arguments&&... arguments) {
        return callKnown(get(), nullptr, owner_.get(), std::forward<Arguments>(arguments)...);
    }

private:
    zend_function* require();

    Class& owner_;
    const char* name_;
    zend_function* function_ = nullptr;
};

/// A declared property, reached through its slot, whatever its visibility and even if it is read-only.
class Property {
public:
    constexpr Property(Class& owner, const char* name) : owner_(owner), name_(name) {}

    zend_property_info* find();
    [[nodiscard]] std::string label() const { return std::string(owner_.name()) + "::$" + name_; }

    zval* slot(zend_object* object) { return OBJ_PROP(object, (info_ != nullptr ? info_ : require())->offset); }
    zval* staticSlot();
    Value of(zend_object* object) { return {slot(object)}; }
    Value of(const Value& object) { return of(object.object()); }

    void set(zend_object* object, Value value) {
        zval* target = slot(object);
        Z_PROP_FLAG_P(target) = 0;
        std::move(value).moveTo(target);
    }
    void set(const Value& object, Value value) { set(object.object(), std::move(value)); }

private:
    zend_property_info* require();

    Class& owner_;
    const char* name_;
    zend_property_info* info_ = nullptr;
    bool searched_ = false;
};

}  // namespace tandem
