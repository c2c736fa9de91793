#include "supervisor/results/state_folder.h"

#include <sstream>

#include "supervisor/protocol/hash.h"
#include "supervisor/protocol/settings.h"

namespace tandem {
namespace {

std::filesystem::path absoluteVariable(const char* name) {
    const std::string value = environmentValue(name);
    return value.starts_with('/') ? value : "";
}

}  // namespace

std::filesystem::path stateFolder(const std::string& root, const std::string& cacheDirectory) {
    if (!cacheDirectory.empty()) {
        return std::filesystem::path(cacheDirectory) / "tandem";
    }
    std::filesystem::path cache = absoluteVariable("XDG_CACHE_HOME");
    if (cache.empty() && !absoluteVariable("HOME").empty()) {
        cache = absoluteVariable("HOME") / ".cache";
    }
    std::ostringstream hash;
    hash << std::hex << stableHash(root);
    return cache.empty() || root.empty() ? "" : cache / "tandem" / hash.str();
}

}  // namespace tandem
