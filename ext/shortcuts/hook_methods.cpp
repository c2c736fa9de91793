// Four times a test, PHPUnit sorts a class's hook methods and reflects on each, mostly to find that the class has none.
// And to find a class's methods, it reflects on the four hundred that every test class inherits, and drops them.
#include "ext/phpunit/internals.h"
#include "ext/shortcuts/shortcut.h"

namespace tandem::shortcuts {
namespace {

Class hookInvoker{R"(PHPUnit\Framework\TestCase\HookMethodInvoker)"};
Hook invokeByInvoker{hookInvoker, "invokeMethodLevel"};
Hook invokeByTest{phpunit::testCase, "invokeHookMethods"};
Method isInheritedByTest{phpunit::testCase, "methodDoesNotExistOrIsDeclaredInTestCase"};
Class hookCollection{R"(PHPUnit\Runner\HookMethodCollection)"};
Property collectedHooks{hookCollection, "hookMethods"};
Hook sortHooks{hookCollection, "methodNamesSortedByPriority"};
Class methodFinder{R"(PHPUnit\Util\Reflection)"};
Method isInherited{methodFinder, "methodDoesNotExistOrIsDeclaredInTestCase"};
Method findMethods{methodFinder, "filterAndSortMethods|filterMethods"};
Class reflectionClass{"ReflectionClass"};
Class reflectionMethod{"ReflectionMethod"};

/// The names in each of the current class's collections, by the array of hook methods that they came from.
struct SortedHooks {
    std::array<std::pair<Value, Value>, 8> recent;
    std::size_t next = 0;

    Answer operator()(Call& call) {
        const Value hooks = collectedHooks.of(call.self());
        for (const auto& [unsorted, names] : recent) {
            if (!unsorted.isNull() && unsorted.array() == hooks.array()) {
                return names;
            }
        }
        return (recent.at(next++ % recent.size()) = {hooks, call.proceed()}).second;
    }
};

Answer skipIfAllInherited(zend_class_entry* type, const Value& hooks) {
    for (const auto name : Items(Z_TYPE_P(hooks.get()) == IS_OBJECT ? sortHooks.on(hooks) : hooks)) {
        const zend_function* method = findMethod(type, view(Z_STR_P(name.value)));
        if (method != nullptr && method->common.scope != phpunit::testCase.get()) {
            return kRunMethod;
        }
    }
    return Value();
}

void installHookMethods(Shortcut& shortcut);

Shortcut hookMethodsShortcut{"hook-methods",
                             {invokeByInvoker, invokeByTest, isInheritedByTest, sortHooks, isInherited, findMethods},
                             installHookMethods};

zif_handler listAllMethods = nullptr;

void listOwnMethods(INTERNAL_FUNCTION_PARAMETERS) {
    if (!hookMethodsShortcut.isOn() || !calledBy(execute_data, findMethods.find())) {
        listAllMethods(INTERNAL_FUNCTION_PARAM_PASSTHRU);
        return;
    }
    atBoundary([&] {
        const Value className = callMethod(ZEND_THIS, "getName");
        const Value filter = ZEND_NUM_ARGS() > 0 ? Value(ZEND_CALL_ARG(execute_data, 1)) : Value();
        const zend_class_entry* inherited = phpunit::testCase.get();
        Value methods = Value::emptyArray();
        zend_class_entry* type = findClass(className.text());
        void* entry = nullptr;
        ZEND_HASH_FOREACH_PTR(&type->function_table, entry) {
            const auto& method = static_cast<zend_function*>(entry)->common;
            const bool isVisible = (method.fn_flags & ZEND_ACC_PRIVATE) == 0 || method.scope == type;
            if (isVisible && method.scope != inherited && method.scope != inherited->parent &&
                (filter.isNull() || (method.fn_flags & filter.integer()) != 0)) {
                methods.push(construct(reflectionMethod.get(), className, method.function_name));
            }
        }
        ZEND_HASH_FOREACH_END();
        std::move(methods).moveTo(return_value);
    });
}

void installHookMethods(Shortcut& shortcut) {
    shortcut.handle(sortHooks, SortedHooks());
    shortcut.handle(invokeByTest, [](Call& call) { return skipIfAllInherited(call.self()->ce, call.argument(0)); });
    shortcut.handle(invokeByInvoker,
                    [](Call& call) { return skipIfAllInherited(Z_OBJCE_P(call.argument(0)), call.argument(1)); });
    wrapBuiltin(findMethod(reflectionClass.get(), "getMethods"), listAllMethods, listOwnMethods);
}

}  // namespace
}  // namespace tandem::shortcuts
