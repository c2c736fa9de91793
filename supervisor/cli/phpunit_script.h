// Finding a project's PHPUnit.
#pragma once

#include <filesystem>
#include <optional>

namespace tandem {

/// The `phpunit` in Composer's bin-dir of `folder`, or of the nearest folder above it that has one.
std::optional<std::filesystem::path> findPhpunitScript(const std::filesystem::path& folder);

}  // namespace tandem
