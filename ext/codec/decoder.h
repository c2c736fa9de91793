// Builds the values that Encoder wrote. The bytes may come from a file, so nothing in them is trusted.
#pragma once

#include "ext/codec/tag.h"
#include "ext/engine/value.h"
#include "supervisor/protocol/bytes.h"

namespace tandem {

class Decoder {
public:
    Decoder() = default;
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    virtual ~Decoder() = default;

    /// Throws ProtocolError on bytes that Encoder cannot have written, and on a class that is not admitted.
    Value read(ByteReader& bytes);

    void forgetObjects() { objects_.clear(); }
    virtual void forgetAll();

protected:
    /// The class of this name, if its objects may be built.
    virtual zend_class_entry* admit(std::string_view /*name*/) { return nullptr; }
    virtual Value readSpecial(ByteReader& /*bytes*/) { throw ProtocolError("unknown kind of value"); }
    virtual Value makeString(std::string_view text) { return text; }

    /// Sets a property slot, if its type allows the value.
    static void assign(zend_object* object, int slot, Value value);

private:
    Value readTagged(Tag tag, ByteReader& bytes);
    Value readArray(ByteReader& bytes, bool isList);
    Value readObject(ByteReader& bytes);
    Value readEnumCase(ByteReader& bytes);
    zend_class_entry* readClass(ByteReader& bytes);

    std::vector<Value> strings_;
    std::vector<zend_class_entry*> classes_;
    std::vector<Value> objects_;
    std::size_t depth_ = 0;
};

}  // namespace tandem
