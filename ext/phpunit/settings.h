// What Tandem reads of PHPUnit's merged configuration, and of the state of its run.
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

bool outputIsCompact();

/// Whether PHPUnit has caught SIGINT, which it does from 13.2 on.
bool isInterrupted();
void setInterrupted(bool flag);

/// Nothing unless the order is random.
std::optional<std::int64_t> randomSeed();

}  // namespace tandem::phpunit
