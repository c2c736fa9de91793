// What Tandem reads from PHPUnit's merged configuration.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace tandem::phpunit {

std::optional<std::string> cacheDirectory();

/// Whether any --stop-on-* is in force.
bool mayStopEarly();

/// Whether options select only some of the loaded tests.
bool selectsTests();

bool hasExtensions();

/// Nothing unless the order is random.
std::optional<std::int64_t> randomSeed();

}  // namespace tandem::phpunit
