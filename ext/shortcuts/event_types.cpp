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
        view(Z_STR_P(file)).find("/composer/../phpunit/phpunit/src/") != std::string_view::npos &&
        php_stream_locate_url_wrapper(Z_STRVAL_P(file), nullptr, 0) == &php_plain_files_wrapper) {
        deferClass(name.text(), view(Z_STR_P(file)));
    }
    return isDeferred(name.text());
}

template <int Number>
struct TypeCheck {
    static inline zif_handler original = nullptr;

    static void answer(INTERNAL_FUNCTION_PARAMETERS) {
        bool answered = false;
        if (ZEND_NUM_ARGS() == 1 && calledUnder(execute_data, R"(PHPUnit\Event\)", "registerDefaultTypes")) {
            atBoundary([&] {
                const Value name(ZEND_CALL_ARG(execute_data, 1));
                answered =
                    (isInTemplate || eventTypesShortcut.isOn()) && (isDeferred(name.text()) || deferOwnClass(name));
                if (answered && view(EX(func)->common.function_name) == "class_implements") {
                    Value interfaces = Value::emptyArray();
                    interfaces.push(name.text().ends_with("Subscriber") ? R"(PHPUnit\Event\Subscriber)"
                                                                        : R"(PHPUnit\Event\Event)");
                    std::move(interfaces).moveTo(return_value);
                } else if (answered) {
                    RETVAL_TRUE;
                }
            });
        }
        if (!answered && EG(exception) == nullptr) {
            original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
        }
    }

    static void wrap(std::string_view function) {
        if (original == nullptr) {
            wrapBuiltin(findFunction(function), original, answer);
        }
    }
};

void answerTypeChecks() {
    prepareToDefer();
    TypeCheck<0>::wrap("class_exists");
    TypeCheck<1>::wrap("interface_exists");
    TypeCheck<2>::wrap("class_implements");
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
