// Where a project's timings and history are kept.
#pragma once

#include <filesystem>
#include <string>

namespace tandem {

/// Without a `cacheDirectory` it is in the user's cache, and without that or a `root`, the result is empty.
std::filesystem::path stateFolder(const std::string& root, const std::string& cacheDirectory);

}  // namespace tandem
