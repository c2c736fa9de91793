#include "ext/phpunit/child_extensions.h"

#include "ext/engine/call.h"
#include "ext/engine/native.h"
#include "ext/engine/process.h"

namespace tandem::phpunit {
namespace {

zif_handler listAllExtensions = nullptr;

void listExtensionsToPassOn(INTERNAL_FUNCTION_PARAMETERS) {
    listAllExtensions(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    const zend_class_entry* caller = zend_get_executed_scope();
    if (caller != nullptr && view(caller->name) == R"(PHPUnit\Util\PHP\ExtensionSettings)") {
        atBoundary([&] {
            Strings names = toStrings(return_value);
            std::erase(names, "tandem");
            toArray(names).moveTo(return_value);
        });
    }
}

}  // namespace

void keepTandemFromChildProcesses() {
    wrapBuiltin(findFunction("get_loaded_extensions"), listAllExtensions, listExtensionsToPassOn);
}

}  // namespace tandem::phpunit
