// An owning handle for a PHP value, and iteration over PHP arrays.
#pragma once

#include <concepts>
#include <utility>

#include "ext/engine/zend.h"

namespace tandem {

/// Set when PHP's memory may no longer be touched: after a fatal error, and at the end of the request.
inline bool engineGone = false;

class Value {
public:
    Value() { ZVAL_NULL(&zval_); }
    [[gnu::always_inline]] Value(const zval* value) { ZVAL_COPY_DEREF(&zval_, const_cast<zval*>(value)); }
    Value(zend_object* object) { ZVAL_OBJ_COPY(&zval_, object); }
    Value(zend_string* string) { ZVAL_STR_COPY(&zval_, string); }
    Value(std::string_view text) { ZVAL_STRINGL_FAST(&zval_, text.data(), text.size()); }
    Value(const std::string& text) : Value(std::string_view(text)) {}
    Value(const char* text) : Value(std::string_view(text)) {}
    Value(bool flag) { ZVAL_BOOL(&zval_, flag); }
    Value(double number) { ZVAL_DOUBLE(&zval_, number); }
    template <std::integral Integer>
    Value(Integer number) {
        ZVAL_LONG(&zval_, static_cast<zend_long>(number));
    }

    [[gnu::always_inline]] Value(const Value& other) { ZVAL_COPY(&zval_, &other.zval_); }
    Value(Value&& other) noexcept : zval_(other.zval_) { ZVAL_NULL(&other.zval_); }
    Value& operator=(Value other) noexcept {
        std::swap(zval_, other.zval_);
        return *this;
    }
    [[gnu::always_inline]] ~Value() {
        if (Z_REFCOUNTED(zval_) && !engineGone) {
            zval_ptr_dtor(&zval_);
        }
    }

    /// Takes over the caller's reference.
    static Value adopt(zend_object* object) {
        Value value;
        ZVAL_OBJ(&value.zval_, object);
        return value;
    }

    static Value emptyArray(std::uint32_t capacity = 0) {
        Value value;
        array_init_size(&value.zval_, capacity);
        return value;
    }

    /// PHP's shared empty array.
    static Value noElements() {
        Value value;
        ZVAL_EMPTY_ARRAY(&value.zval_);
        return value;
    }

    /// An object whose constructor has not run.
    static Value blank(zend_class_entry* type) {
        Value value;
        object_init_ex(&value.zval_, type);
        return value;
    }

    /// A shallow copy of an object.
    static Value cloneOf(zend_object* object) { return adopt(object->handlers->clone_obj(object)); }

    [[nodiscard]] zval* get() const { return const_cast<zval*>(&zval_); }
    [[nodiscard]] bool isNull() const { return Z_TYPE(zval_) <= IS_NULL; }
    [[nodiscard]] bool isTrue() const { return Z_TYPE(zval_) == IS_TRUE; }
    [[nodiscard]] bool isInteger() const { return Z_TYPE(zval_) == IS_LONG; }
    [[nodiscard]] zend_long integer() const { return Z_LVAL(expect(IS_LONG)); }
    [[nodiscard]] zend_string* string() const { return Z_STR(expect(IS_STRING)); }
    [[nodiscard]] std::string_view text() const { return view(string()); }
    [[nodiscard]] zend_array* array() const { return Z_ARR(expect(IS_ARRAY)); }
    [[nodiscard]] zend_object* object() const { return Z_OBJ(expect(IS_OBJECT)); }

    /// Replaces what `target` holds.
    void moveTo(zval* target) && {
        ZVAL_DEREF(target);
        Value old;
        ZVAL_COPY_VALUE(&old.zval_, target);
        ZVAL_COPY_VALUE(target, &zval_);
        ZVAL_NULL(&zval_);
    }

    void push(Value element) {
        zend_hash_next_index_insert(writable(), &element.zval_);
        ZVAL_NULL(&element.zval_);
    }

    /// `key` is an integer, or a string that is kept as one.
    void put(const Value& key, Value element) {
        if (key.isInteger()) {
            zend_hash_index_update(writable(), key.integer(), &element.zval_);
        } else {
            zend_hash_update(writable(), key.string(), &element.zval_);
        }
        ZVAL_NULL(&element.zval_);
    }

private:
    [[nodiscard]] const zval& expect(int type) const {
        if (Z_TYPE(zval_) != type) {
            throw std::runtime_error(std::string("expected a PHP value of type ") + zend_get_type_by_const(type));
        }
        return zval_;
    }

    zend_array* writable() {
        static_cast<void>(expect(IS_ARRAY));
        SEPARATE_ARRAY(&zval_);
        return Z_ARR(zval_);
    }

    zval zval_{};
};

/// The elements of a PHP array, for a range-based loop. It keeps the array alive.
class Items {
public:
    struct Item {
        zend_string* name;  ///< Null for an integer key.
        zend_ulong index;
        zval* value;

        [[nodiscard]] Value key() const { return name != nullptr ? Value(name) : Value(index); }
        [[nodiscard]] zend_object* object() const { return Value(value).object(); }
    };

    class Iterator {
    public:
        Iterator(zend_array* array, std::uint32_t position) : array_(array), position_(position) { skipHoles(); }
        bool operator!=(const Iterator& other) const { return position_ != other.position_; }
        void operator++() {
            ++position_;
            skipHoles();
        }
        Item operator*() const {
            if (HT_IS_PACKED(array_)) {
                return {nullptr, position_, &array_->arPacked[position_]};
            }
            Bucket& bucket = array_->arData[position_];
            return {bucket.key, bucket.h, &bucket.val};
        }

    private:
        void skipHoles() {
            while (position_ < array_->nNumUsed && Z_ISUNDEF_P(ZEND_HASH_ELEMENT(array_, position_))) {
                ++position_;
            }
        }

        zend_array* array_;
        std::uint32_t position_;
    };

    explicit Items(Value array) : owner_(std::move(array)), array_(owner_.array()) {}
    [[nodiscard]] Iterator begin() const { return {array_, 0}; }
    [[nodiscard]] Iterator end() const { return {array_, array_->nNumUsed}; }
    [[nodiscard]] std::uint32_t size() const { return zend_hash_num_elements(array_); }

private:
    Value owner_;
    zend_array* array_;
};

}  // namespace tandem
