#include "ext/phpunit/telemetry.h"

#include <sys/resource.h>

#include <algorithm>

#include "ext/engine/lazy.h"
#include "supervisor/protocol/monotonic.h"

namespace tandem::phpunit {
namespace {

constexpr std::int64_t kSecond = 1'000'000'000;

/// These classes declare their properties in the order of their constructors' parameters.
template <typename... Properties>
void setInOrder(zend_object* object, Properties&&... properties) {
    int slot = 0;
    const auto set = [&](Value value) {
        if (slot < object->ce->default_properties_count) {
            Z_PROP_FLAG_P(OBJ_PROP_NUM(object, slot)) = 0;
            std::move(value).moveTo(OBJ_PROP_NUM(object, slot++));
        }
    };
    (set(std::forward<Properties>(properties)), ...);
}

template <typename... Properties>
Value valueOf(Class& type, Properties&&... properties) {
    Value object = Value::blank(type.get());
    setInOrder(object.object(), std::forward<Properties>(properties)...);
    return object;
}

Value spanOf(Class& type, std::int64_t nanoseconds) {
    nanoseconds = std::max<std::int64_t>(nanoseconds, 0);
    return type.find() != nullptr ? valueOf(type, nanoseconds / kSecond, nanoseconds % kSecond) : Value();
}

std::int64_t numberAt(const zval* object, int slot) {
    return Value(OBJ_PROP_NUM(Z_OBJ_P(object), slot)).integer();
}

class TelemetryFiller final : public Filler {
public:
    explicit TelemetryFiller(const Telemetry& numbers) : telemetry(numbers) {}

    void fill(zend_object* info) override {
        using enum Telemetry::Field;
        using enum Telemetry::Offset;
        const auto& numbers = telemetry.numbers;
        // Numbers from a recording may be anything, so they wrap around.
        const auto since = [&](int reading, std::initializer_list<int> fields) {
            std::uint64_t sum = 0;
            for (const int field : fields) {
                sum +=
                    static_cast<std::uint64_t>(numbers.at(field)) - (reading == kNow ? 0 : numbers.at(reading + field));
            }
            return static_cast<std::int64_t>(sum);
        };
        const auto user = [&](int reading) { return spanOf(cpuTimeClass, since(reading, {kUserTime})); };
        const auto system = [&](int reading) { return spanOf(cpuTimeClass, since(reading, {kSystemTime})); };
        const auto total = [&](int reading) { return spanOf(cpuTimeClass, since(reading, {kUserTime, kSystemTime})); };
        const auto elapsed = [&](int reading) { return spanOf(durationClass, since(reading, {kTime})); };
        const auto memory = [&](int reading) { return valueOf(memoryClass, since(reading, {kMemory})); };
        setInOrder(info,
                   valueOf(snapshotClass, telemetry.time(), memory(kNow), valueOf(memoryClass, numbers[kPeakMemory]),
                           collector(), user(kNow), system(kNow), total(kNow)),
                   elapsed(kStart), memory(kStart), elapsed(kPrevious), memory(kPrevious), user(kStart), system(kStart),
                   total(kStart), user(kPrevious), system(kPrevious), total(kPrevious));
    }

    Telemetry telemetry;

private:
    [[nodiscard]] Value collector() const {
        const bool detailed = collectorDetails({}).has_value();
        const auto number = [this](int index) { return telemetry.numbers.at(Telemetry::kCollector + index); };
        const auto detail = [detailed](auto value) { return detailed ? Value(value) : Value(); };
        const auto seconds = [&](int index) { return detail(static_cast<double>(number(index)) / kSecond); };
        return valueOf(collectorClass, number(0), number(1), number(2), number(3), seconds(4), seconds(5), seconds(6),
                       seconds(7), detail(number(8) != 0), detail(number(9) != 0), detail(number(10) != 0),
                       detail(number(11)));
    }
};

}  // namespace

void Telemetry::advance(bool withCpuTimes) {
    std::copy_n(numbers.begin() + kNow, kReadingSize, numbers.begin() + kPrevious);
    numbers[kTime] = static_cast<std::int64_t>(monotonicNanoseconds());
    numbers[kMemory] = static_cast<std::int64_t>(zend_memory_usage(false));
    numbers[kPeakMemory] = static_cast<std::int64_t>(zend_memory_peak_usage(false));
    if (withCpuTimes && cpuTimeClass.find() != nullptr) {
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        numbers[kUserTime] = usage.ru_utime.tv_sec * kSecond + usage.ru_utime.tv_usec * 1000;
        numbers[kSystemTime] = usage.ru_stime.tv_sec * kSecond + usage.ru_stime.tv_usec * 1000;
    }
    zend_gc_status status;
    zend_gc_get_status(&status);
    const std::array<std::int64_t, 4> counts{status.runs, status.collected, status.threshold, status.num_roots};
    const auto details = collectorDetails(status).value_or(std::array<std::int64_t, 8>{});
    std::ranges::copy(details, std::ranges::copy(counts, numbers.begin() + kCollector).out);
}

Telemetry Telemetry::fromSnapshots(zend_object* start, zend_object* latest) {
    Telemetry telemetry;
    for (const auto& [reading, snapshot] : {std::pair{kStart, start}, std::pair{kNow, latest}}) {
        const auto nanosecondsAt = [snapshot = snapshot](int slot) {
            const zval* span = OBJ_PROP_NUM(snapshot, slot);
            return slot < snapshot->ce->default_properties_count ? numberAt(span, 0) * kSecond + numberAt(span, 1) : 0;
        };
        const std::array<std::int64_t, kReadingSize> numbers{nanosecondsAt(0), numberAt(OBJ_PROP_NUM(snapshot, 1), 0),
                                                             nanosecondsAt(4), nanosecondsAt(5)};
        std::ranges::copy(numbers, telemetry.numbers.begin() + reading);
    }
    return telemetry;
}

Value Telemetry::toInfo() const {
    return makeLazy(telemetryInfo.get(), std::make_unique<TelemetryFiller>(*this));
}

Value Telemetry::time() const {
    return spanOf(timeClass, numbers[kTime]);
}

const Telemetry* Telemetry::behind(zend_object* info) {
    const Filler* filler = info->ce == telemetryInfo.get() ? fillerOf(info) : nullptr;
    return filler != nullptr ? &static_cast<const TelemetryFiller*>(filler)->telemetry : nullptr;
}

}  // namespace tandem::phpunit
