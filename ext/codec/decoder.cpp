#include "ext/codec/decoder.h"

#include <bit>

#include "ext/engine/call.h"

namespace tandem {
namespace {

template <typename Table>
const auto& lookUp(const Table& table, std::uint64_t number) {
    if (number >= table.size()) {
        throw ProtocolError("a value refers to one that was not sent");
    }
    return table[number];
}

}  // namespace

void Decoder::forgetAll() {
    forgetObjects();
    strings_.clear();
    classes_.clear();
    depth_ = 0;
}

Value Decoder::read(ByteReader& bytes) {
    return readTagged(static_cast<Tag>(bytes.byte()), bytes);
}

Value Decoder::readTagged(Tag tag, ByteReader& bytes) {
    const auto nested = [this](const auto& readInside) {
        if (++depth_ > kMaxValueDepth) {
            throw ProtocolError("a value is nested too deeply");
        }
        Value value = readInside();
        --depth_;
        return value;
    };
    switch (tag) {
        case Tag::Null:
            return {};
        case Tag::False:
        case Tag::True:
            return tag == Tag::True;
        case Tag::Integer:
            return bytes.signedNumber();
        case Tag::Float:
            return std::bit_cast<double>(bytes.number());
        case Tag::String:
            return makeString(bytes.string());
        case Tag::NewString:
            if (strings_.size() == kMaxKnownStrings) {
                throw ProtocolError("the table of strings overflows");
            }
            return strings_.emplace_back(makeString(bytes.string()));
        case Tag::KnownString:
            return lookUp(strings_, bytes.number());
        case Tag::List:
        case Tag::Map:
            return nested([&] { return readArray(bytes, tag == Tag::List); });
        case Tag::Object:
            return nested([&] { return readObject(bytes); });
        case Tag::KnownObject:
            return lookUp(objects_, bytes.number());
        case Tag::EnumCase:
            return nested([&] { return readEnumCase(bytes); });
        case Tag::Special:
            return nested([&] { return readSpecial(bytes); });
        default:
            throw ProtocolError("unknown kind of value");
    }
}

Value Decoder::readArray(ByteReader& bytes, bool isList) {
    Value array = Value::emptyArray();
    for (std::uint64_t left = bytes.number(); left > 0; --left) {
        if (isList) {
            array.push(read(bytes));
            continue;
        }
        const Value key = read(bytes);
        if (!key.isInteger() && Z_TYPE_P(key.get()) != IS_STRING) {
            throw ProtocolError("an array has a key that is neither a number nor a string");
        }
        array.put(key, read(bytes));
    }
    return array;
}

void Decoder::assign(zend_object* object, int slot, Value value) {
    zend_property_info* property = object->ce->properties_info_table[slot];
    if (property != nullptr && ZEND_TYPE_IS_SET(property->type) &&
        !ZEND_TYPE_CONTAINS_CODE(property->type, Z_TYPE_P(value.get())) &&
        !zend_verify_property_type(property, value.get(), true)) {
        takeException();
        throw ProtocolError("a property of " + std::string(view(object->ce->name)) + " has the wrong type");
    }
    Z_PROP_FLAG_P(OBJ_PROP_NUM(object, slot)) = 0;
    std::move(value).moveTo(OBJ_PROP_NUM(object, slot));
}

Value Decoder::readObject(ByteReader& bytes) {
    zend_class_entry* type = readClass(bytes);
    if ((type->ce_flags & ZEND_ACC_ENUM) != 0) {
        throw ProtocolError("an enumeration is used as a class");
    }
    Value object = Value::blank(type);
    for (int slot = 0; slot < type->default_properties_count; ++slot) {
        if (const auto tag = static_cast<Tag>(bytes.byte()); tag != Tag::Unset) {
            assign(object.object(), slot, readTagged(tag, bytes));
        }
    }
    return objects_.emplace_back(std::move(object));
}

Value Decoder::readEnumCase(ByteReader& bytes) {
    zend_class_entry* type = readClass(bytes);
    const Value name = read(bytes);
    if ((type->ce_flags & ZEND_ACC_ENUM) != 0 && Z_TYPE_P(name.get()) == IS_STRING) {
        auto* constant = static_cast<zend_class_constant*>(zend_hash_find_ptr(CE_CONSTANTS_TABLE(type), name.string()));
        if (constant != nullptr && (ZEND_CLASS_CONST_FLAGS(constant) & ZEND_CLASS_CONST_IS_CASE) != 0) {
            return zend_enum_get_case(type, name.string());
        }
    }
    throw ProtocolError("unknown case of " + std::string(view(type->name)));
}

zend_class_entry* Decoder::readClass(ByteReader& bytes) {
    const std::uint64_t number = bytes.number();
    if (number != classes_.size()) {
        return lookUp(classes_, number);
    }
    const std::string_view name = bytes.string();
    zend_class_entry* type = admit(name);
    constexpr auto kWithoutObjects =
        ZEND_ACC_INTERFACE | ZEND_ACC_TRAIT | ZEND_ACC_EXPLICIT_ABSTRACT_CLASS | ZEND_ACC_IMPLICIT_ABSTRACT_CLASS;
    if (type == nullptr || type->type != ZEND_USER_CLASS || (type->ce_flags & kWithoutObjects) != 0 ||
        type->destructor != nullptr || type->create_object != nullptr) {
        throw ProtocolError("an object of class " + std::string(name) + " is not one of PHPUnit's events or values");
    }
    if (bytes.number() != static_cast<std::uint64_t>(type->default_properties_count)) {
        throw ProtocolError(std::string(name) + " has other properties than where the test ran");
    }
    return classes_.emplace_back(type);
}

}  // namespace tandem
