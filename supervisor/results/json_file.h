// What the stored formats that are JSON have in common.
#pragma once

#include <filesystem>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "supervisor/results/output_file.h"

namespace tandem {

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

/// As precise as files keep a time.
double roundToMicroseconds(double seconds);

/// JSON that has the right types, but a value that its format does not allow.
struct DamagedContent : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Gives `read` a JSON object whose "version" is `version`. If there is none, or `read` throws DamagedContent or one
/// of the library's errors, throws a message such as "the `what` PATH is damaged: CAUSE".
void readVersioned(const std::filesystem::path& path, const std::string& what, int version,
                   const std::function<void(const nlohmann::json&)>& read);

}  // namespace tandem
