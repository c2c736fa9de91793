// The files that outlive a run.
#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "supervisor/process/descriptor.h"

namespace tandem {

/// Where a project's timings and history are kept. `cacheDirectory` may be empty. So is the result, if there is no
/// home.
std::filesystem::path stateFolder(const std::string& root, const std::string& cacheDirectory);

/// Creates or empties a file, and its folders. Throws "cannot write the `what` PATH: reason".
Descriptor createFile(const std::filesystem::path& path, const std::string& what);

/// Readers see the old file or the new one, never a mixture. Throws like createFile().
void replaceFile(const std::filesystem::path& path, std::string_view bytes, const std::string& what);

/// JSON text, with anything that is not UTF-8 replaced.
std::string jsonText(const nlohmann::json& value, int indent = -1);

/// `text` as it comes back from jsonText().
std::string validUtf8(std::string_view text);

/// Reads a JSON object whose "version" is `version`. Throws a predicate, such as "is damaged", for the file's name.
nlohmann::json readVersioned(const std::filesystem::path& path, int version);

}  // namespace tandem
