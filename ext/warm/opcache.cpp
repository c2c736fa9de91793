#include "ext/warm/opcache.h"

#include <cstring>

#include "ext/engine/call.h"
#include "ext/engine/ini.h"
#include "ext/engine/native.h"

extern "C" {
#include <main/php_ini.h>
}

namespace tandem::warm {
namespace {

constexpr std::string_view kCliSwitch = "opcache.enable_cli";

/// No optimiser, no JIT, no files, no messages, and no guessing of paths. Freshness is the code cache's business.
constexpr std::array<std::pair<std::string_view, const char*>, 18> kOpcacheSettings{{
    {"opcache.blacklist_filename", ""},
    {"opcache.consistency_checks", "0"},
    {"opcache.dups_fix", "0"},
    {"opcache.enable_file_override", "0"},
    {"opcache.file_cache", nullptr},
    {"opcache.file_cache_only", "0"},
    {"opcache.file_update_protection", "0"},
    {"opcache.jit_buffer_size", "0"},
    {"opcache.log_verbosity_level", "0"},
    {"opcache.max_file_size", "0"},
    {"opcache.opt_debug_level", "0"},
    {"opcache.optimization_level", "0"},
    {"opcache.preload", ""},
    {"opcache.protect_memory", "0"},
    {"opcache.revalidate_path", "1"},
    {"opcache.save_comments", "1"},
    {"opcache.validate_root", "0"},
    {"opcache.validate_timestamps", "0"},
}};

using IniHandler = decltype(zend_ini_entry::on_modify);

struct BorrowedSetting {
    zend_ini_entry* entry;
    IniHandler apply;
    zend_string* value;
};

std::vector<BorrowedSetting> borrowedSettings;
zend_string* usersCliSwitch = nullptr;
bool askedForOpcache = false;
zif_handler opcacheConfiguration = nullptr;

zend_ini_entry* iniEntry(std::string_view name) {
    return static_cast<zend_ini_entry*>(zend_hash_str_find_ptr(EG(ini_directives), name.data(), name.size()));
}

zend_string* permanentString(const char* text) {
    return text != nullptr ? zend_string_init_interned(text, std::strlen(text), true) : nullptr;
}

/// Changes what opcache does, and not what ini_get() says.
void applySetting(const BorrowedSetting& setting, zend_string* value) {
    zend_ini_entry* entry = setting.entry;
    setting.apply(entry, value, entry->mh_arg1, entry->mh_arg2, entry->mh_arg3, ZEND_INI_STAGE_STARTUP);
}

void borrowSetting(std::string_view name, const char* value) {
    if (zend_ini_entry* entry = iniEntry(name); entry != nullptr && entry->on_modify != nullptr) {
        // Without its handler, ini_set() changes only the text.
        borrowedSettings.push_back({entry, std::exchange(entry->on_modify, nullptr), permanentString(value)});
        applySetting(borrowedSettings.back(), borrowedSettings.back().value);
    }
}

void answerWithUsersConfiguration(INTERNAL_FUNCTION_PARAMETERS) {
    for (const BorrowedSetting& setting : borrowedSettings) {
        applySetting(setting, setting.entry->value);
    }
    opcacheConfiguration(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    for (const BorrowedSetting& setting : borrowedSettings) {
        applySetting(setting, setting.value);
    }
}

/// What opcache's functions do while it is off: check their arguments and return false.
void answerAsIfOff(INTERNAL_FUNCTION_PARAMETERS) {
    const std::string_view name = view(EX(func)->common.function_name);
    zend_string* file = nullptr;
    bool flag = false;
    const zend_result parsed = name == "opcache_reset"        ? zend_parse_parameters_none()
                               : name == "opcache_get_status" ? zend_parse_parameters(ZEND_NUM_ARGS(), "|b", &flag)
                               : name == "opcache_invalidate"
                                   ? zend_parse_parameters(ZEND_NUM_ARGS(), "S|b", &file, &flag)
                                   : zend_parse_parameters(ZEND_NUM_ARGS(), "S", &file);
    if (parsed == SUCCESS && name == "opcache_compile_file") {
        zend_error(E_NOTICE, "Zend OPcache has not been properly started, can't compile file");
    }
    RETURN_FALSE;
}

}  // namespace

void askForOpcache() {
    const auto configured = [](std::string_view name) {
        const zval* value = cfg_get_entry(name.data(), name.size());
        return value != nullptr && Z_TYPE_P(value) == IS_STRING ? Z_STR_P(value) : nullptr;
    };
    usersCliSwitch = configured(kCliSwitch);
    zend_string* mainSwitch = configured("opcache.enable");
    zend_string* restriction = configured("opcache.restrict_api");
    if (mainSwitch != nullptr && !zend_ini_parse_bool(mainSwitch)) {
        return;
    }
    if (usersCliSwitch != nullptr && zend_ini_parse_bool(usersCliSwitch)) {
        _exit(0);
    }
    if (restriction != nullptr && ZSTR_LEN(restriction) != 0) {
        return;
    }
    if (usersCliSwitch != nullptr) {
        zend_string_addref(usersCliSwitch);
    }
    zval on;
    ZVAL_NEW_STR(&on, zend_string_init("1", 1, true));
    zend_hash_str_update(php_ini_get_configuration_hash(), kCliSwitch.data(), kCliSwitch.size(), &on);
    askedForOpcache = true;
}

void configureOpcache() {
    if (!askedForOpcache) {
        return;
    }
    zend_array* configuration = php_ini_get_configuration_hash();
    if (usersCliSwitch != nullptr) {
        zval original;
        ZVAL_STR(&original, usersCliSwitch);
        zend_hash_str_update(configuration, kCliSwitch.data(), kCliSwitch.size(), &original);
    } else {
        zend_hash_str_del(configuration, kCliSwitch.data(), kCliSwitch.size());
    }
    if (zend_ini_entry* entry = iniEntry(kCliSwitch)) {
        entry->value = permanentString(usersCliSwitch != nullptr ? ZSTR_VAL(usersCliSwitch) : "0");
        borrowSetting(kCliSwitch, "1");
        for (const auto& [name, value] : kOpcacheSettings) {
            borrowSetting(name, value);
        }
    }
}

bool opcacheIsBorrowed() {
    return !borrowedSettings.empty();
}

void disguiseOpcache() {
    // Opcache has disabled the JIT for lack of a buffer, and would now refuse what it accepts while it is off.
    if (zend_ini_entry* jit = iniEntry("opcache.jit"); jit != nullptr && iniSetting("opcache.jit") != "disable") {
        jit->on_modify = nullptr;
    }
    for (const char* name : {"opcache_compile_file", "opcache_get_status", "opcache_invalidate",
                             "opcache_is_script_cached", "opcache_reset"}) {
        if (zend_function* function = findFunction(name)) {
            function->internal_function.handler = answerAsIfOff;
        }
    }
    wrapBuiltin(findFunction("opcache_get_configuration"), opcacheConfiguration, answerWithUsersConfiguration);
}

}  // namespace tandem::warm
