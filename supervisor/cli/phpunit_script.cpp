#include "supervisor/cli/phpunit_script.h"

#include <fstream>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include "supervisor/protocol/settings.h"

namespace tandem {
namespace {

std::filesystem::path composerBinFolder(const std::filesystem::path& project) {
    // A composer.json that is absent or broken leaves the defaults.
    const auto manifest = nlohmann::json::parse(std::ifstream(project / "composer.json"), nullptr, false);
    const auto setting = [&](const char* variable, const char* key, const std::string& fallback) -> std::string {
        if (std::string value = environmentValue(variable); !value.empty()) {
            return value;
        }
        const bool set =
            manifest.contains("config") && manifest["config"].contains(key) && manifest["config"][key].is_string();
        return set ? manifest["config"][key].get<std::string>() : fallback;
    };
    constexpr std::string_view kVendorPlaceholder = "{$vendor-dir}";
    std::string bin = setting("COMPOSER_BIN_DIR", "bin-dir", "{$vendor-dir}/bin");
    if (bin.starts_with(kVendorPlaceholder)) {
        bin.replace(0, kVendorPlaceholder.size(), setting("COMPOSER_VENDOR_DIR", "vendor-dir", "vendor"));
    }
    return project / bin;
}

}  // namespace

std::optional<std::filesystem::path> findPhpunitScript(const std::filesystem::path& folder) {
    for (std::filesystem::path project = folder;; project = project.parent_path()) {
        std::filesystem::path script = composerBinFolder(project) / "phpunit";
        if (std::error_code ignored; std::filesystem::is_regular_file(script, ignored)) {
            return script;
        }
        if (!project.has_relative_path()) {
            return std::nullopt;
        }
    }
}

}  // namespace tandem
