// Writes PHP values as bytes. Objects are walked by their property slots, so no class needs code of its own.
#pragma once

#include <unordered_map>

#include "ext/codec/tag.h"
#include "ext/engine/value.h"
#include "supervisor/protocol/bytes.h"

namespace tandem {

class Encoder {
public:
    Encoder() = default;
    Encoder(const Encoder&) = delete;
    Encoder& operator=(const Encoder&) = delete;
    virtual ~Encoder() = default;

    void write(const zval* value);
    void write(const Value& value) { write(value.get()); }

    /// What has been written. The caller empties it.
    std::string& bytes() { return bytes_; }

    /// The decoder must make the same calls at the same places.
    void forgetObjects();
    virtual void forgetAll();

protected:
    /// May write Tag::Special and its own form of the object, and then returns true.
    virtual bool writeSpecial(zend_object* /*object*/) { return false; }

    void writeTag(Tag tag) { bytes_.push_back(static_cast<char>(tag)); }

private:
    void writeString(zend_string* string);
    void writeArray(const zval* array);
    void writeObject(zend_object* object);
    void writeClass(zend_class_entry* type);

    std::string bytes_;
    Value strings_ = Value::emptyArray();  ///< From string to number.
    std::unordered_map<zend_class_entry*, std::size_t> classes_;
    std::unordered_map<zend_object*, std::size_t> objectNumbers_;
    std::vector<Value> objects_;  ///< Kept alive, so that no other object takes their addresses.
    std::size_t depth_ = 0;
};

}  // namespace tandem
