// The extension as PHP sees it: its settings and its life cycle.
#include "ext/codec_functions.h"
#include "ext/engine/ini.h"
#include "ext/engine/patch.h"
#include "ext/entry.h"
#include "ext/parent/parent.h"
#include "ext/phpunit/internals.h"
#include "ext/phpunit/listeners.h"
#include "ext/worker/worker.h"
#include "supervisor/protocol/say.h"
#include "supervisor/protocol/version.h"

namespace tandem {
namespace {

bool runsAsWorker = false;

// clang-format off
PHP_INI_BEGIN()
    PHP_INI_ENTRY("tandem.enable", "1", PHP_INI_SYSTEM, nullptr)
    PHP_INI_ENTRY("tandem.shortcuts", "1", PHP_INI_SYSTEM, nullptr)
    PHP_INI_ENTRY("tandem.launcher", "", PHP_INI_SYSTEM, nullptr)
PHP_INI_END()
// clang-format on

zend_result startModule(int type, int module_number) {
    REGISTER_INI_ENTRIES();
    if (!iniFlag("tandem.enable") || std::string_view(sapi_module.name) != "cli") {
        return SUCCESS;
    }
    try {
        runsAsWorker = connectIfWorker();
    } catch (const std::exception& error) {
        sayOnStderr(error.what());
        _exit(2);
    }
    Hook::registerFunctions();
    registerCodecFunctions();
    phpunit::registerNativeListener();
    keepCallsWrappable();
    startPatching();
    awaitPhpunit(runsAsWorker);
    return SUCCESS;
}

zend_result endModule(int type, int module_number) {
    UNREGISTER_INI_ENTRIES();
    return SUCCESS;
}

zend_result startRequest(int /*type*/, int /*module*/) {
    rememberLaunchDirectory();
    if (runsAsWorker) {
        exportTokens();
    }
    beforeScript(runsAsWorker);
    return SUCCESS;
}

zend_result endRequest(int /*type*/, int /*module*/) {
    engineGone = true;
    endParent();
    return SUCCESS;
}

void describeModule(zend_module_entry* zend_module) {
    php_info_print_table_start();
    php_info_print_table_row(2, "Version", kVersion);
    php_info_print_table_end();
    DISPLAY_INI_ENTRIES();
}

// clang-format off
zend_module_entry moduleEntry{
    STANDARD_MODULE_HEADER, "tandem", nullptr,
    startModule, endModule, startRequest, endRequest, describeModule,
    kVersion, STANDARD_MODULE_PROPERTIES,
};
// clang-format on

}  // namespace
}  // namespace tandem

extern "C" ZEND_DLEXPORT zend_module_entry* get_module() {
    return &tandem::moduleEntry;
}
