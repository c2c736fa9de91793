// Whether the PHPUnit in this process is one that Tandem can drive.
#pragma once

#include <optional>
#include <string>

namespace tandem::phpunit {

std::string versionId();

/// Why not, judged before the bootstrap from the few classes that no project replaces.
std::optional<std::string> obstacleAtStart();

/// Why not, judged after the bootstrap from everything else.
std::optional<std::string> obstacleAfterBootstrap();

bool hasOwnParallelOption();

}  // namespace tandem::phpunit
