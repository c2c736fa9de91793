#include "ext/codec_functions.h"

#include "ext/engine/native.h"
#include "ext/phpunit/event_codec.h"

namespace tandem {
namespace {

Value encodeValue(const Value& value) {
    Encoder encoder;
    encoder.write(value);
    return encoder.bytes();
}

Value decodeValue(const Value& bytes) {
    ByteReader reader(bytes.text());
    return phpunit::EventDecoder().read(reader);
}

template <Value (*Convert)(const Value&)>
void convertArgument(INTERNAL_FUNCTION_PARAMETERS) {
    atBoundary([&] {
        try {
            Convert(ZEND_NUM_ARGS() > 0 ? Value(ZEND_CALL_ARG(execute_data, 1)) : Value()).moveTo(return_value);
        } catch (const std::runtime_error& error) {
            zend_throw_exception(zend_ce_value_error, error.what(), 0);
        }
    });
}

}  // namespace

void registerCodecFunctions() {
    registerUnlisted(R"(tandem\internal\encode)", convertArgument<encodeValue>);
    registerUnlisted(R"(tandem\internal\decode)", convertArgument<decodeValue>);
}

}  // namespace tandem
