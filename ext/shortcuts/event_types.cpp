// At its start, PHPUnit compiles nearly two hundred event classes and subscriber interfaces, only to check that each
// exists and is what its name says. A run uses a third of them, and an isolated test a tenth. This answers the checks
// and defers the classes. It wraps PHP's functions rather than hook the methods, since a template has no hooks.
#include "ext/shortcuts/event_types.h"

#include "ext/engine/ini.h"
#include "ext/phpunit/composer.h"
#include "ext/phpunit/internals.h"
#include "ext/shortcuts/deferred_classes.h"
#include "ext/shortcuts/shortcut.h"

namespace tandem::shortcuts {
namespace {

Shortcut eventTypesShortcut{"event-types", {phpunit::typeMap}, [](Shortcut&) {}, true};

bool isInTemplate = false;

/// Defers the class only if Composer would now include it, as it is on disk, from an installed PHPUnit.
bool deferOwnClass(const Value& name) {
    const Value autoloaders = callFunction("spl_autoload_functions");
    const zval* first = autoloaders.isNull() ? nullptr : zend_hash_index_find(autoloaders.array(), 0);
    const zval* loader =
        first != nullptr && Z_TYPE_P(first) == IS_ARRAY ? zend_hash_index_find(Z_ARR_P(first), 0) : nullptr;
    if (loader == nullptr || Z_TYPE_P(loader) != IS_OBJECT ||
        view(Z_OBJCE_P(loader)->name) != phpunit::composerLoader.name()) {
        return false;
    }
    const zval* file = zend_hash_find(phpunit::composerClassMap.of(Z_OBJ_P(loader)).array(), name.string());
    if (file != nullptr && Z_TYPE_P(file) == IS_STRING &&
        view(Z_STR_P(file)).find(phpunit::kMappedPhpunitPackages) != std::string_view::npos &&
        php_stream_locate_url_wrapper(Z_STRVAL_P(file), nullptr, 0) == &php_plain_files_wrapper) {
        deferClass(name.text(), view(Z_STR_P(file)));
    }
    return isDeferred(name.text());
}

/// The name that PHPUnit checks in this call, if that is one of its event types and now deferred. Otherwise null.
Value deferChecked(zend_execute_data* frame) {
    if (ZEND_CALL_NUM_ARGS(frame) != 1 || !calledUnder(frame, R"(PHPUnit\Event\)", "registerDefaultTypes") ||
        !(isInTemplate || eventTypesShortcut.isOn())) {
        return {};
    }
    const Value name(ZEND_CALL_ARG(frame, 1));
    return isDeferred(name.text()) || deferOwnClass(name) ? name : Value();
}

Value exists(const Value& /*name*/) {
    return true;
}

Value interfacesOf(const Value& name) {
    const Value interface(name.text().ends_with("Subscriber") ? R"(PHPUnit\Event\Subscriber)"
                                                              : R"(PHPUnit\Event\Event)");
    deferOwnClass(interface);
    Value interfaces = Value::emptyArray();
    interfaces.push(interface);
    return interfaces;
}

template <Value (*Reply)(const Value&)>
void answerTypeCheck(zif_handler original, INTERNAL_FUNCTION_PARAMETERS) {
    bool answered = false;
    atBoundary([&] {
        if (const Value name = deferChecked(execute_data); !name.isNull()) {
            Reply(name).moveTo(return_value);
            answered = true;
        }
    });
    if (!answered && EG(exception) == nullptr) {
        original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    }
}

constexpr std::array<BuiltinWrapper, 3> kTypeChecks{{{"class_exists", answerTypeCheck<exists>},
                                                     {"interface_exists", answerTypeCheck<exists>},
                                                     {"class_implements", answerTypeCheck<interfacesOf>}}};

void answerTypeChecks() {
    prepareToDefer();
    wrapBuiltins<kTypeChecks>();
}

}  // namespace

void deferEventTypes() {
    if (iniFlag("tandem.shortcuts")) {
        answerTypeChecks();
    }
}

bool templatesMayDeferEventTypes() {
    return eventTypesShortcut.isOn();
}

void deferEventTypesInTemplate() {
    isInTemplate = true;
    keepCallsWrappable();
    answerTypeChecks();
}

}  // namespace tandem::shortcuts
