// To find the classes of a test file, PHPUnit before 13.3 compares the names of all classes before and after loading
// it, which takes quadratic time. No name is in a list twice, so the start that both lists share can be left out.
#include "ext/engine/native.h"
#include "ext/phpunit/internals.h"
#include "ext/shortcuts/shortcut.h"

namespace tandem::shortcuts {
namespace {

Method findClassesOfFile{phpunit::suiteLoader, "loadSuiteClassFile"};

void installClassLists(Shortcut& shortcut);

Shortcut classListsShortcut{"class-lists", {findClassesOfFile}, installClassLists};

zif_handler diffWholeLists = nullptr;

/// Empty unless the value is a list without holes.
std::span<const zval> elementsOf(const zval* list) {
    const zend_array* array = Z_TYPE_P(list) == IS_ARRAY ? Z_ARR_P(list) : nullptr;
    const bool isPlain = array != nullptr && HT_IS_PACKED(array) && HT_IS_WITHOUT_HOLES(array);
    return isPlain ? std::span<const zval>(array->arPacked, array->nNumUsed) : std::span<const zval>();
}

void dropStart(zval* list, std::size_t count) {
    const std::span elements = elementsOf(list);
    Value rest = Value::emptyArray();
    zend_hash_real_init_mixed(rest.array());
    for (std::size_t index = count; index < elements.size(); ++index) {
        rest.put(index, &elements[index]);
    }
    std::move(rest).moveTo(list);
}

void diffClassLists(INTERNAL_FUNCTION_PARAMETERS) {
    if (classListsShortcut.isOn() && ZEND_NUM_ARGS() == 2 && calledBy(execute_data, findClassesOfFile.find())) {
        const std::span after = elementsOf(ZEND_CALL_ARG(execute_data, 1));
        const std::span before = elementsOf(ZEND_CALL_ARG(execute_data, 2));
        const auto isSameString = [](const zval& left, const zval& right) {
            return Z_TYPE(left) == IS_STRING && Z_TYPE(right) == IS_STRING && Z_STR(left) == Z_STR(right);
        };
        if (const auto shared = std::ranges::mismatch(after, before, isSameString).in1 - after.begin(); shared > 0) {
            dropStart(ZEND_CALL_ARG(execute_data, 1), shared);
            dropStart(ZEND_CALL_ARG(execute_data, 2), shared);
        }
    }
    diffWholeLists(INTERNAL_FUNCTION_PARAM_PASSTHRU);
}

void installClassLists(Shortcut& /*shortcut*/) {
    wrapBuiltin(findFunction("array_diff"), diffWholeLists, diffClassLists);
}

}  // namespace
}  // namespace tandem::shortcuts
