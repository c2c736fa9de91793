#include "ext/codec/encoder.h"

#include <bit>

#include "ext/engine/lazy.h"

namespace tandem {

void Encoder::forgetObjects() {
    if (!objects_.empty()) {
        objectNumbers_ = {};
        objects_.clear();
    }
}

void Encoder::forgetAll() {
    forgetObjects();
    strings_ = Value::emptyArray();
    classes_.clear();
    depth_ = 0;
}

void Encoder::write(const zval* value) {
    if (++depth_ > kMaxValueDepth) {
        throw ProtocolError("an event is nested more than 512 levels deep");
    }
    ZVAL_DEREF(value);
    switch (Z_TYPE_P(value)) {
        case IS_UNDEF:
            writeTag(Tag::Unset);
            break;
        case IS_NULL:
            writeTag(Tag::Null);
            break;
        case IS_FALSE:
            writeTag(Tag::False);
            break;
        case IS_TRUE:
            writeTag(Tag::True);
            break;
        case IS_LONG:
            writeTag(Tag::Integer);
            putSigned(bytes_, Z_LVAL_P(value));
            break;
        case IS_DOUBLE:
            writeTag(Tag::Float);
            putNumber(bytes_, std::bit_cast<std::uint64_t>(Z_DVAL_P(value)));
            break;
        case IS_STRING:
            writeString(Z_STR_P(value));
            break;
        case IS_ARRAY:
            writeArray(value);
            break;
        case IS_OBJECT:
            writeObject(Z_OBJ_P(value));
            break;
        default:
            throw ProtocolError("an event holds a resource");
    }
    --depth_;
}

void Encoder::writeString(zend_string* string) {
    constexpr std::size_t kLongestKnownString = 512;
    const bool worthKnowing = ZSTR_LEN(string) <= kLongestKnownString;
    if (const zval* number = worthKnowing ? zend_hash_find(strings_.array(), string) : nullptr) {
        writeTag(Tag::KnownString);
        putNumber(bytes_, Z_LVAL_P(number));
        return;
    }
    const std::size_t known = zend_hash_num_elements(strings_.array());
    if (worthKnowing && known < kMaxKnownStrings) {
        strings_.put(string, known);
        writeTag(Tag::NewString);
    } else {
        writeTag(Tag::String);
    }
    putString(bytes_, view(string));
}

void Encoder::writeArray(const zval* array) {
    const bool isList = zend_array_is_list(Z_ARR_P(array));
    const Items items(array);
    writeTag(isList ? Tag::List : Tag::Map);
    putNumber(bytes_, items.size());
    for (const auto item : items) {
        if (!isList) {
            write(item.key());
        }
        write(item.value);
    }
}

void Encoder::writeObject(zend_object* object) {
    if (writeSpecial(object)) {
        return;
    }
    if ((object->ce->ce_flags & ZEND_ACC_ENUM) != 0) {
        writeTag(Tag::EnumCase);
        writeClass(object->ce);
        write(zend_enum_fetch_case_name(object));
        return;
    }
    if (const auto known = objectNumbers_.find(object); known != objectNumbers_.end()) {
        writeTag(Tag::KnownObject);
        putNumber(bytes_, known->second);
        return;
    }
    fillIfLazy(object);
    writeTag(Tag::Object);
    writeClass(object->ce);
    for (int index = 0; index < object->ce->default_properties_count; ++index) {
        write(OBJ_PROP_NUM(object, index));
    }
    objectNumbers_.emplace(object, objects_.size());
    objects_.emplace_back(object);
}

void Encoder::writeClass(zend_class_entry* type) {
    const auto [entry, isNew] = classes_.try_emplace(type, classes_.size());
    putNumber(bytes_, entry->second);
    if (isNew) {
        putString(bytes_, view(type->name));
        putNumber(bytes_, type->default_properties_count);
    }
}

}  // namespace tandem
