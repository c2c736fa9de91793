#include "ext/shortcuts/subject.h"

#include "ext/phpunit/internals.h"

namespace tandem::shortcuts {
namespace {

Subject subjectNamed(const Value& className, const Value& method) {
    zend_class_entry* type = zend_lookup_class_ex(className.string(), nullptr, ZEND_FETCH_CLASS_NO_AUTOLOAD);
    const Marking marking =
        markingOf(type, type != nullptr && !method.isNull() ? findMethod(type, method.text()) : nullptr);
    return {className, marking == Marking::Other ? method : Value(), marking};
}

}  // namespace

const Subject& Subject::of(const Call& call) {
    static Subject latest;
    static Value latestMethod;

    zval* className = call.argument(0);
    zval* method = call.argumentCount() > 1 ? call.argument(1) : &EG(uninitialized_zval);
    zval nameOfTestsClass;
    if (Z_TYPE_P(className) == IS_OBJECT) {
        method = phpunit::testMethodName.slot(Z_OBJ_P(className));
        ZVAL_STR(&nameOfTestsClass, Z_OBJCE_P(className)->name);
        className = &nameOfTestsClass;
    }
    if (!fast_is_identical_function(method, latestMethod.get()) ||
        !fast_is_identical_function(className, latest.className.get())) {
        latest = subjectNamed(className, method);
        latestMethod = method;
    }
    return latest;
}

bool Subject::operator==(const Subject& other) const {
    return marking == other.marking && fast_is_identical_function(method.get(), other.method.get()) &&
           fast_is_identical_function(className.get(), other.className.get());
}

}  // namespace tandem::shortcuts
