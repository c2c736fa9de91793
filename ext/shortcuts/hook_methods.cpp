// Four times a test, PHPUnit sorts a class's hook methods and reflects on each, mostly to find that the class has none.
// And to find a class's methods, it reflects on the four hundred that every test class inherits, and drops them.
#include "ext/phpunit/internals.h"
#include "ext/shortcuts/marking.h"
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
Method isInherited{phpunit::reflectionUtility, "methodDoesNotExistOrIsDeclaredInTestCase"};
Method findMethods{phpunit::reflectionUtility, "filterAndSortMethods|filterMethods"};
Method findHooks{phpunit::hookMethods, "hookMethods"};
Hook isHook{phpunit::hookMethods, "isHookMethod"};
Class reflectionClass{"ReflectionClass"};
Class reflectionMethod{"ReflectionMethod"};
Property reflectedName{reflectionMethod, "name"};
Property reflectedClass{reflectionMethod, "class"};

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

bool mayHaveHookAttribute(const zend_class_entry* type, const zend_function* method) {
    return markingOf(type, method) == Marking::Other;
}

Answer ruleOutHook(Call& call) {
    const Value name = reflectedName.of(call.argument(0));
    zend_class_entry* type = findClass(reflectedClass.of(call.argument(0)).text());
    const bool mayBeHook = findMethod(phpunit::testCase.get(), name.text()) != nullptr ||
                           mayHaveHookAttribute(type, findMethod(type, name.text()));
    return mayBeHook ? kRunMethod : Answer(false);
}

void installHookMethods(Shortcut& shortcut);

Shortcut hookMethodsShortcut{"hook-methods",
                             withMarkingSources({invokeByInvoker, invokeByTest, isInheritedByTest, sortHooks,
                                                 isInherited, findMethods, findHooks, isHook}),
                             installHookMethods};

zif_handler listAllMethods = nullptr;

/// Those that PHPUnit would not drop. With `forHooks`, those that it would find nothing on are left out too.
Value ownMethodsOf(const Value& className, const Value& filter, bool forHooks) {
    const zend_class_entry* inherited = phpunit::testCase.get();
    zend_class_entry* type = findClass(className.text());
    const zend_class_entry* latestScope = nullptr;
    Value methods = Value::emptyArray();
    void* entry = nullptr;
    ZEND_HASH_FOREACH_PTR(&type->function_table, entry) {
        const auto* function = static_cast<zend_function*>(entry);
        const auto& method = function->common;
        const bool isVisible = (method.fn_flags & ZEND_ACC_PRIVATE) == 0 || method.scope == type;
        if (!isVisible || method.scope == inherited || method.scope == inherited->parent ||
            (!filter.isNull() && (method.fn_flags & filter.integer()) == 0)) {
            continue;
        }
        // PHPUnit orders hooks by where their classes first appear in the list.
        if (std::exchange(latestScope, method.scope) != method.scope || !forHooks ||
            mayHaveHookAttribute(type, function)) {
            methods.push(construct(reflectionMethod.get(), className, method.function_name));
        }
    }
    ZEND_HASH_FOREACH_END();
    return methods;
}

void listOwnMethods(INTERNAL_FUNCTION_PARAMETERS) {
    if (!hookMethodsShortcut.isOn() || !calledBy(execute_data, findMethods.find())) {
        listAllMethods(INTERNAL_FUNCTION_PARAM_PASSTHRU);
        return;
    }
    atBoundary([&] {
        const Value filter = ZEND_NUM_ARGS() > 0 ? Value(ZEND_CALL_ARG(execute_data, 1)) : Value();
        const bool forHooks = calledBy(execute_data->prev_execute_data->prev_execute_data, findHooks.get());
        ownMethodsOf(callMethod(ZEND_THIS, "getName"), filter, forHooks).moveTo(return_value);
    });
}

void installHookMethods(Shortcut& shortcut) {
    shortcut.handle(sortHooks, SortedHooks());
    shortcut.handle(isHook, ruleOutHook);
    shortcut.handle(invokeByTest, [](Call& call) { return skipIfAllInherited(call.self()->ce, call.argument(0)); });
    shortcut.handle(invokeByInvoker,
                    [](Call& call) { return skipIfAllInherited(Z_OBJCE_P(call.argument(0)), call.argument(1)); });
    wrapBuiltin(findMethod(reflectionClass.get(), "getMethods"), listAllMethods, listOwnMethods);
}

}  // namespace
}  // namespace tandem::shortcuts
