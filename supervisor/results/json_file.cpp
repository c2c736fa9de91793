#include "supervisor/results/json_file.h"

#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>

namespace tandem {

std::string jsonText(const nlohmann::json& value) {
    return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

double roundToMicroseconds(double seconds) {
    return std::round(seconds * 1e6) / 1e6;
}

void readVersioned(const std::filesystem::path& path, const std::string& what, int version,
                   const std::function<void(const nlohmann::json&)>& read) {
    const auto refusal = [&](const std::string& predicate) {
        return std::runtime_error("the " + what + " " + path.string() + " " + predicate);
    };
    std::ifstream file(path);
    if (!file || std::filesystem::is_directory(path)) {
        throw refusal("cannot be read");
    }
    try {
        const nlohmann::json content = nlohmann::json::parse(file);
        const nlohmann::json& found = content.at("version");
        if (!found.is_number_integer()) {
            throw DamagedContent();
        }
        if (found != version) {
            throw refusal("has format version " + found.dump() + ", but this Tandem reads version " +
                          std::to_string(version));
        }
        read(content);
    } catch (const nlohmann::json::exception&) {
        throw refusal("is damaged");
    } catch (const DamagedContent&) {
        throw refusal("is damaged");
    }
}

}  // namespace tandem
