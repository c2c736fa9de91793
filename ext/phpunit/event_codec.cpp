#include "ext/phpunit/event_codec.h"

#include "ext/phpunit/internals.h"
#include "ext/phpunit/tree.h"

namespace tandem::phpunit {
namespace {

/// The byte after Tag::Special. Recordings store these, so they never change.
enum class Special : std::uint8_t {
    Telemetry = 0,   ///< A mask of the numbers that changed, then the changes.
    OwnSuite = 1,    ///< The parent's value for the class.
    OwnTest = 2,     ///< The parent's value for the test.
    TestMethod = 3,  ///< Where its TestDox comes from, then its other properties but the metadata.
};

enum class TestDoxSource : std::uint8_t { Sent, Parent, ParentAfresh };

/// PHPUnit drops the digits from "testFoo2" once it has seen a "testFoo" anywhere, which only the parent has.
bool testDoxDependsOnOrder(const Value& method) {
    const Value name = testMethodMethod.of(method);
    return !name.text().empty() && std::isdigit(static_cast<unsigned char>(name.text().back())) != 0;
}

Value lookUpMetadata(const Value& className, const Value& method) {
    const zend_class_entry* type = zend_lookup_class_ex(className.string(), nullptr, ZEND_FETCH_CLASS_NO_AUTOLOAD);
    if (type == nullptr || findMethod(const_cast<zend_class_entry*>(type), method.text()) == nullptr) {
        return callStatic(metadataCollection.get(), "fromArray", Value::emptyArray());
    }
    return metadataOf(className, method);
}

/// Calls `visit` with the number of each slot of a TestMethod that travels.
template <typename Visit>
void forEachSentSlot(zend_object* method, bool withTestDox, const Visit& visit) {
    for (int slot = 0; slot < method->ce->default_properties_count; ++slot) {
        const zval* value = OBJ_PROP_NUM(method, slot);
        if (value != testMethodMetadata.slot(method) && (withTestDox || value != testMethodTestDox.slot(method))) {
            visit(slot);
        }
    }
}

}  // namespace

void EventEncoder::beginStep(zend_object* test, zend_object* suite) {
    forgetObjects();
    suite_ = suite;
    test_ = test;
    firstValue_ = test != nullptr && testCase.describes(test) ? valueObjectOf(test) : Value();
    customTestDox_ = !firstValue_.isNull() && hasCustomTestDox(testMethodMetadata.of(firstValue_));
}

void EventEncoder::writeEvent(zend_object* event, bool describe) {
    describe_ = describe;
    write(Value(event));
}

void EventEncoder::forgetAll() {
    Encoder::forgetAll();
    lastTelemetry_ = {};
}

bool EventEncoder::writeSpecial(zend_object* object) {
    const Telemetry* telemetry = Telemetry::behind(object);
    if (telemetry == nullptr && object != suite_ && object->ce != testMethod.get()) {
        return false;
    }
    writeTag(Tag::Special);
    if (telemetry != nullptr) {
        writeTelemetry(*telemetry);
    } else if (object == suite_) {
        bytes().push_back(static_cast<char>(Special::OwnSuite));
    } else {
        writeTestMethod(object);
    }
    return true;
}

void EventEncoder::writeTestMethod(zend_object* method) {
    // Any other comes from a process of its own, or from a test that this test runs.
    const bool isOwn = !firstValue_.isNull() &&
                       (method == firstValue_.object() ||
                        (!testValueObject.of(test_).isNull() && method == testValueObject.of(test_).object()));
    TestDoxSource source = TestDoxSource::Sent;
    if (isOwn && !customTestDox_) {
        const bool rebuilt = method != firstValue_.object() && testDoxDependsOnOrder(firstValue_);
        source = rebuilt ? TestDoxSource::ParentAfresh : TestDoxSource::Parent;
    }
    const bool parentHasAll = source != TestDoxSource::Sent && !describe_;
    bytes().push_back(static_cast<char>(parentHasAll ? Special::OwnTest : Special::TestMethod));
    bytes().push_back(static_cast<char>(source));
    if (!parentHasAll) {
        forEachSentSlot(method, source == TestDoxSource::Sent, [&](int slot) { write(OBJ_PROP_NUM(method, slot)); });
    }
}

void EventEncoder::writeTelemetry(const Telemetry& telemetry) {
    // The previous reading is most often the last one sent.
    auto& expected = lastTelemetry_.numbers;
    std::copy_n(expected.begin(), Telemetry::kReadingSize, expected.begin() + Telemetry::kPrevious);
    std::uint64_t changed = 0;
    for (std::size_t index = 0; index < expected.size(); ++index) {
        changed |= static_cast<std::uint64_t>(telemetry.numbers[index] != expected[index]) << index;
    }
    bytes().push_back(static_cast<char>(Special::Telemetry));
    putNumber(bytes(), changed);
    for (; changed != 0; changed &= changed - 1) {
        const int index = std::countr_zero(changed);
        putSigned(bytes(), telemetry.numbers[index] - expected[index]);
    }
    lastTelemetry_ = telemetry;
}

void EventDecoder::beginStep(Value test, Value suite) {
    forgetObjects();
    test_ = std::move(test);
    suite_ = std::move(suite);
}

Value EventDecoder::readEvent(ByteReader& bytes, bool skipping) {
    skipping_ = skipping;
    Value value = read(bytes);
    if (Z_TYPE_P(value.get()) != IS_OBJECT || !event.describes(value.object())) {
        throw ProtocolError("a frame holds no event");
    }
    return value;
}

void EventDecoder::forgetAll() {
    Decoder::forgetAll();
    lastTelemetry_ = {};
}

void EventDecoder::relocate(std::string from, std::string to) {
    oldRoot_ = from == to || from == "/" ? "" : std::move(from);
    newRoot_ = std::move(to);
}

std::string EventDecoder::relocated(std::string_view text) const {
    const auto inName = [&text](std::size_t at) {
        return at < text.size() &&
               (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '-' || text[at] == '_');
    };
    std::string result;
    std::size_t done = 0;
    for (std::size_t at = oldRoot_.empty() ? std::string::npos : text.find(oldRoot_); at != std::string::npos;
         at = text.find(oldRoot_, std::max(done, at + 1))) {
        // With "/app" as the root, "/app/app/Model.php" holds it once and "/apps" not at all.
        if ((at == 0 || !inName(at - 1)) && !inName(at + oldRoot_.size())) {
            result.append(text.substr(done, at - done)).append(newRoot_);
            done = at + oldRoot_.size();
        }
    }
    return result.append(text.substr(done));
}

Value EventDecoder::makeString(std::string_view text) {
    return oldRoot_.empty() ? Value(text) : Value(relocated(text));
}

zend_class_entry* EventDecoder::admit(std::string_view name) {
    const bool isCoverage = name.starts_with(R"(SebastianBergmann\CodeCoverage\Data\)") ||
                            name.starts_with(R"(PHPUnitPHAR\SebastianBergmann\CodeCoverage\Data\)");
    zend_class_entry* type = isCoverage || name.starts_with(R"(PHPUnit\Event\)") ? findClass(name) : nullptr;
    if (type == nullptr || type->type != ZEND_USER_CLASS) {
        return nullptr;
    }
    const bool isValue = view(type->info.user.filename).find("/Event/Value/") != std::string::npos ||
                         (type->ce_flags & ZEND_ACC_ENUM) != 0;
    return isCoverage || isValue || instanceof_function(type, event.get()) ? type : nullptr;
}

zend_object* EventDecoder::ownTest() {
    if (test_.isNull() || !testCase.describes(test_.object())) {
        throw ProtocolError("an event refers to a test outside its step");
    }
    return test_.object();
}

Value EventDecoder::readSpecial(ByteReader& bytes) {
    switch (static_cast<Special>(bytes.byte())) {
        case Special::Telemetry:
            return readTelemetry(bytes);
        case Special::OwnSuite:
            return skipping_ ? Value::blank(classSuiteValue.get()) : suite_;
        case Special::OwnTest: {
            const auto source = static_cast<TestDoxSource>(bytes.byte());
            if (skipping_) {
                return Value::blank(testMethod.get());
            }
            Value method = valueObjectOf(ownTest());
            if (source == TestDoxSource::ParentAfresh) {
                method = Value::cloneOf(method.object());
                testMethodTestDox.set(method, buildTestDox.call(ownTest()));
            }
            return method;
        }
        case Special::TestMethod:
            return readTestMethod(bytes);
    }
    throw ProtocolError("unknown kind of value");
}

Value EventDecoder::readTestMethod(ByteReader& bytes) {
    const auto source = static_cast<TestDoxSource>(bytes.byte());
    Value method = Value::blank(testMethod.get());
    forEachSentSlot(method.object(), source == TestDoxSource::Sent,
                    [&](int slot) { assign(method.object(), slot, read(bytes)); });
    if (skipping_) {
        return method;
    }
    if (source == TestDoxSource::Sent) {
        testMethodMetadata.set(method, lookUpMetadata(testMethodClass.of(method), testMethodMethod.of(method)));
        return method;
    }
    zend_object* test = ownTest();
    const Value own = valueObjectOf(test);
    testMethodMetadata.set(method, testMethodMetadata.of(own));
    testMethodTestDox.set(method,
                          source == TestDoxSource::Parent ? testMethodTestDox.of(own) : buildTestDox.call(test));
    return method;
}

Value EventDecoder::readTelemetry(ByteReader& bytes) {
    auto& numbers = lastTelemetry_.numbers;
    std::copy_n(numbers.begin(), Telemetry::kReadingSize, numbers.begin() + Telemetry::kPrevious);
    std::uint64_t changed = bytes.number();
    if (changed >> numbers.size() != 0) {
        throw ProtocolError("telemetry has unknown fields");
    }
    for (; changed != 0; changed &= changed - 1) {
        std::int64_t& number = numbers[std::countr_zero(changed)];
        number = static_cast<std::int64_t>(static_cast<std::uint64_t>(number) + bytes.signedNumber());
    }
    return lastTelemetry_.toInfo();
}

}  // namespace tandem::phpunit
