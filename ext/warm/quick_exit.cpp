#include "ext/warm/quick_exit.h"

#include <link.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <string_view>
#include <utility>

#include "ext/engine/zend.h"

namespace tandem::warm {
namespace {

int (*usualDeactivate)() = nullptr;
std::uint64_t librariesAtStart = 0;

/// It counts those that have been unloaded too.
std::uint64_t librariesLoadedSoFar() {
    std::uint64_t count = 0;
    dl_iterate_phdr(
        [](dl_phdr_info* first, std::size_t /*size*/, void* result) {
            *static_cast<std::uint64_t*>(result) = first->dlpi_adds;
            return 1;
        },
        &count);
    return count;
}

bool shutdownOnlyFrees() {
    // The extensions that come with PHP have its version, but for the first three.
    constexpr std::array<std::string_view, 6> kKnown{"dom", "mysqlnd", "zip", "pcov", "tandem", "xdebug"};
    const std::string_view release = zend_get_module_version("standard");
    void* entry = nullptr;
    ZEND_HASH_FOREACH_PTR(&module_registry, entry) {
        const auto* module = static_cast<const zend_module_entry*>(entry);
        const bool comesWithPhp = module->version != nullptr && std::string_view(module->version) == release;
        if (!comesWithPhp && std::ranges::find(kKnown, module->name) == kKnown.end()) {
            return false;
        }
    }
    ZEND_HASH_FOREACH_END();
    return ZEND_DEBUG == 0 && librariesLoadedSoFar() == librariesAtStart &&
           zend_hash_num_elements(&EG(persistent_list)) == 0;
}

int deactivateAndExit() {
    const int result = usualDeactivate();
    if (shutdownOnlyFrees()) {
        std::fflush(nullptr);
        _exit(EG(exit_status));
    }
    return result;
}

}  // namespace

void exitAfterRequest() {
    if (std::getenv("LD_PRELOAD") == nullptr) {
        librariesAtStart = librariesLoadedSoFar();
        usualDeactivate = std::exchange(sapi_module.deactivate, deactivateAndExit);
    }
}

}  // namespace tandem::warm
