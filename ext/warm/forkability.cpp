#include "ext/warm/forkability.h"

#include <filesystem>
#include <fstream>

#include "ext/engine/ini.h"

namespace tandem::warm {
namespace {

/// The entries of a folder in /proc. Empty if that cannot be read.
std::vector<int> numbersIn(const char* folder) {
    std::vector<int> numbers;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable)) {
        numbers.push_back(std::atoi(entry.path().filename().c_str()));
    }
    return numbers;
}

int writableSharedMappings() {
    int count = 0;
    std::ifstream maps("/proc/self/maps");
    for (std::string range, access, rest; maps >> range >> access && std::getline(maps, rest);) {
        count += access.starts_with("rw") && access.ends_with('s') ? 1 : 0;
    }
    return count;
}

bool xdebugIsOff() {
    const char* variable = std::getenv("XDEBUG_MODE");
    const std::string mode = variable != nullptr && *variable != '\0' ? variable : iniSetting("xdebug.mode");
    return mode.empty() || mode == "off";
}

bool zendExtensionsAreIdle() {
    for (const zend_llist_element* element = zend_extensions.head; element != nullptr; element = element->next) {
        const std::string_view name = reinterpret_cast<const zend_extension*>(element->data)->name;
        if (name != "Zend OPcache" && (name != "Xdebug" || !xdebugIsOff())) {
            return false;
        }
    }
    return true;
}

}  // namespace

void closeInheritedDescriptors() {
    for (const int number : numbersIn("/proc/self/fd")) {
        if (number > STDERR_FILENO) {
            close(number);
        }
    }
}

bool forksAreIndependent(bool withOpcache) {
    constexpr std::size_t kStreamsAndListing = 4;
    const int ofOpcache = withOpcache ? 1 : 0;
    return numbersIn("/proc/self/task").size() == 1 &&
           numbersIn("/proc/self/fd").size() == kStreamsAndListing + ofOpcache &&
           writableSharedMappings() == ofOpcache && zendExtensionsAreIdle();
}

}  // namespace tandem::warm
