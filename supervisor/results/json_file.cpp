#include "supervisor/results/json_file.h"

#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>
#include "supervisor/protocol/message.h"
#include "supervisor/results/text.h"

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
            throw DamagedContent("its version is " + jsonText(found));
        }
        if (found != version) {
            throw refusal("has format version " + found.dump() + ", but this Tandem reads version " +
                          std::to_string(version));
        }
        read(content);
    } catch (const nlohmann::json::exception& error) {
        throw refusal("is damaged: " + printable(causeOf(error)));
    } catch (const DamagedContent& error) {
        throw refusal("is damaged: " + printable(error.what()));
    }
}

}  // namespace tandem
