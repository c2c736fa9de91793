// Ini settings. Tandem's own are declared in module.cpp.
#pragma once

#include "ext/engine/zend.h"

namespace tandem {

inline std::string iniSetting(std::string_view name) {
    const char* value = zend_ini_string(const_cast<char*>(name.data()), name.size(), 0);
    return value != nullptr ? value : "";
}

inline bool iniFlag(std::string_view name) {
    const auto* entry =
        static_cast<zend_ini_entry*>(zend_hash_str_find_ptr(EG(ini_directives), name.data(), name.size()));
    return entry != nullptr && entry->value != nullptr && zend_ini_parse_bool(entry->value);
}

/// The `tandem` binary, if that started this PHP.
inline std::string launcherPath() {
    return iniSetting("tandem.launcher");
}

}  // namespace tandem
