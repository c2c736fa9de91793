// Fuzzes what the parent reads from a recording: selections, events and coverage. event-decoder.php runs it.
#include "ext/engine/native.h"
#include "ext/engine/process.h"
#include "ext/phpunit/coverage.h"
#include "ext/phpunit/event_codec.h"
#include "ext/phpunit/selection.h"
#include "supervisor/protocol/pointers.h"

extern "C" int LLVMFuzzerRunDriver(int* argc, char*** argv, int (*test)(const std::uint8_t*, std::size_t));

namespace {

tandem::Value ownTest;

/// The first byte chooses what the rest is.
void decode(tandem::ByteReader bytes) {
    const std::uint8_t kind = bytes.byte();
    if (kind == 's') {
        const auto selection =
            tandem::Selection::fromBytes(std::vector<std::uint8_t>(bytes.rest().begin(), bytes.rest().end()));
        static_cast<void>(selection.slice(1, 5).digest());
        return;
    }
    tandem::phpunit::EventDecoder decoder;
    decoder.beginStep(ownTest, {});
    decoder.relocate("/work", "/elsewhere");
    while (!bytes.done()) {
        if (kind == 'c') {
            tandem::phpunit::receiveCoverage(decoder, bytes, false);
        } else {
            // Serialising fills every lazy object and reads every property.
            tandem::callFunction("serialize", decoder.readEvent(bytes, kind == 'k'));
        }
    }
}

int testOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        decode(tandem::ByteReader({reinterpret_cast<const char*>(data), size}));
    } catch (const std::runtime_error&) {
        // The parent reports these and ends with exit code 2.
    } catch (const tandem::PhpException&) {
        tandem::takeException();
    }
    return 0;
}

void fuzz(zend_execute_data* execute_data, zval* /*result*/) {
    ownTest = ZEND_CALL_ARG(execute_data, 1);
    tandem::Strings arguments = tandem::toStrings(ZEND_CALL_ARG(execute_data, 2));
    std::vector<char*> pointers = tandem::pointersTo(arguments);
    int count = static_cast<int>(arguments.size());
    char** first = pointers.data();
    LLVMFuzzerRunDriver(&count, &first, testOneInput);
}

void encodeSeed(zend_execute_data* execute_data, zval* result) {
    tandem::phpunit::EventEncoder encoder;
    encoder.beginStep(tandem::Value(ZEND_CALL_ARG(execute_data, 1)).object(), nullptr);
    encoder.writeEvent(tandem::Value(ZEND_CALL_ARG(execute_data, 2)).object(), false);
    tandem::Value(encoder.bytes()).moveTo(result);
}

void lazyTelemetry(zend_execute_data* /*frame*/, zval* result) {
    tandem::phpunit::Telemetry telemetry;
    telemetry.advance(true);
    telemetry.toInfo().moveTo(result);
}

const std::array<zend_function_entry, 4> kFunctions{tandem::nativeFunction("fuzz_event_decoder", fuzz),
                                                    tandem::nativeFunction("fuzz_encode", encodeSeed),
                                                    tandem::nativeFunction("fuzz_telemetry", lazyTelemetry)};

// clang-format off
zend_module_entry fuzzModule{
    STANDARD_MODULE_HEADER, "tandem-fuzzer", kFunctions.data(),
    nullptr, nullptr, nullptr, nullptr, nullptr, "0", STANDARD_MODULE_PROPERTIES,
};
// clang-format on

}  // namespace

extern "C" ZEND_DLEXPORT zend_module_entry* get_module() {
    return &fuzzModule;
}
