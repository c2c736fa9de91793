// The files that outlive a run.
#pragma once

#include <cstdint>
#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "supervisor/process/pinned.h"
#include "supervisor/protocol/descriptor.h"

namespace tandem {

/// Where a project's timings and history are kept. Without a `cacheDirectory` that is the user's cache, and without
/// that or a `root`, the result is empty.
std::filesystem::path stateFolder(const std::string& root, const std::string& cacheDirectory);

/// A file that is being written. Its folders are made as needed. Errors are thrown as "cannot write the `what` PATH".
class OutputFile : Pinned {
public:
    enum class Mode : std::uint8_t {
        InPlace,  ///< The old content is gone at once.
        Atomic,   ///< Readers see the old content until finish(), and then all of the new.
    };

    OutputFile(std::filesystem::path path, std::string what, Mode mode);
    ~OutputFile();

    void write(std::string_view bytes);
    void finish();

private:
    void check(bool succeeded) const;

    std::filesystem::path path_;
    std::filesystem::path draft_;
    std::string what_;
    Descriptor file_;
    std::string buffer_;
};

/// Writes the members of a JSON array or object one to a line, so that a long one is never held in memory.
class JsonLines {
public:
    explicit JsonLines(OutputFile& file) : file_(&file) {}

    void add(std::string_view member) {
        file_->write(std::exchange(separator_, ",\n"));
        file_->write(member);
    }

private:
    OutputFile* file_;
    std::string_view separator_ = "\n";
};

/// JSON text on one line, with anything that is not UTF-8 replaced.
std::string jsonText(const nlohmann::json& value);

/// Reads a JSON object whose "version" is `version`. Throws a predicate, such as "is damaged", for the file's name.
nlohmann::json readVersioned(const std::filesystem::path& path, int version);

}  // namespace tandem
