// An event's telemetry as a few numbers, which become PHPUnit's ten to twenty objects only when they are read.
#pragma once

#include <array>

#include "ext/engine/member.h"

namespace tandem::phpunit {

inline Class telemetryInfo{R"(PHPUnit\Event\Telemetry\Info)"};
inline Class snapshotClass{R"(PHPUnit\Event\Telemetry\Snapshot)"};
inline Class timeClass{R"(PHPUnit\Event\Telemetry\HRTime)"};
inline Class durationClass{R"(PHPUnit\Event\Telemetry\Duration)"};
inline Class cpuTimeClass{R"(PHPUnit\Event\Telemetry\CpuTime)"};
inline Class memoryClass{R"(PHPUnit\Event\Telemetry\MemoryUsage)"};
inline Class collectorClass{R"(PHPUnit\Event\Telemetry\GarbageCollectorStatus)"};

/// Times are in nanoseconds. Recordings store these in this order.
struct Telemetry {
    /// The fields of a reading. A telemetry has three readings: now, at the previous event, and at the start.
    enum Field : std::uint8_t { kTime, kMemory, kUserTime, kSystemTime, kReadingSize };
    enum Offset : std::uint8_t {
        kNow = 0,
        kPrevious = kReadingSize,
        kStart = 2 * kReadingSize,
        kPeakMemory = 3 * kReadingSize,
        kCollector,  ///< Twelve numbers, in the order of gc_status().
        kSize = kCollector + 12,
    };

    std::array<std::int64_t, kSize> numbers{};

    /// Takes a new reading, and makes the current one the previous.
    void advance(bool withCpuTimes);

    /// What the first advance() follows: PHPUnit's own first and latest Snapshot.
    static Telemetry fromSnapshots(zend_object* start, zend_object* latest);

    /// A lazy Info object.
    [[nodiscard]] Value toInfo() const;

    /// What that object's time() returns.
    [[nodiscard]] Value time() const;

    /// The numbers behind an Info object that toInfo() made and that is still unread, or null.
    static const Telemetry* behind(zend_object* info);
};

}  // namespace tandem::phpunit
