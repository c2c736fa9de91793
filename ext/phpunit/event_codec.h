// The codec for PHPUnit's events. What the parent already has, such as its own description of a test, is not sent.
#pragma once

#include "ext/codec/decoder.h"
#include "ext/codec/encoder.h"
#include "ext/phpunit/telemetry.h"

namespace tandem::phpunit {

/// The first byte of an Event frame. Recordings store these, so they never change.
enum class Record : std::uint8_t {
    Event = 0,
    NestedEvent = 1,    ///< A subscriber emitted it while handling the last Event.
    Aborted = 2,        ///< A subscriber's exception kept the last Event from the remaining subscribers.
    EnterListener = 3,  ///< A subscriber that runs only in workers begins.
    EnterShared = 4,    ///< A subscriber that also runs in the parent begins, so its output is dropped.
    LeaveListener = 5,
    StopCheck = 6,    ///< A repeated or retried test asks whether the run should stop.
    Refusal = 7,      ///< A position, a count and why those tests cannot run.
    Interrupted = 8,  ///< PHPUnit in the worker has caught SIGINT.
};

class EventEncoder final : public Encoder {
public:
    /// Starts a step. `test` is null unless the parent has its twin. `suite` is the class's value in events, or null.
    void beginStep(zend_object* test, zend_object* suite);

    /// With `describe`, a test's data is exported here, as the test saw it, rather than taken from the parent's.
    void writeEvent(zend_object* event, bool describe);

    void forgetAll() override;

private:
    bool writeSpecial(zend_object* object) override;
    void writeTestMethod(zend_object* method);
    void writeTelemetry(const Telemetry& telemetry);

    Value firstValue_;  ///< The value object that the step's test began with.
    zend_object* test_ = nullptr;
    bool customTestDox_ = false;
    bool describe_ = false;
    zend_object* suite_ = nullptr;
    Telemetry lastTelemetry_;
};

class EventDecoder final : public Decoder {
public:
    /// Starts a step, with the parent's own test or value for the class.
    void beginStep(Value test, Value suite);

    /// An event that is being skipped is read only to keep the tables in step, and is incomplete.
    Value readEvent(ByteReader& bytes, bool skipping);

    /// Rewrites paths from a recording's folder to this one.
    void relocate(std::string from, std::string to);
    [[nodiscard]] std::string relocated(std::string_view text) const;

    void forgetAll() override;

private:
    zend_class_entry* admit(std::string_view name) override;
    Value readSpecial(ByteReader& bytes) override;
    Value makeString(std::string_view text) override;
    Value readTestMethod(ByteReader& bytes);
    Value readTelemetry(ByteReader& bytes);
    zend_object* ownTest();

    Value test_;
    Value suite_;
    bool skipping_ = false;
    Telemetry lastTelemetry_;
    std::string oldRoot_;
    std::string newRoot_;
};

}  // namespace tandem::phpunit
