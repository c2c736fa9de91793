#include "ext/shortcuts/subject.h"

#include "ext/phpunit/internals.h"

namespace tandem::shortcuts {
namespace {

bool isSameName(const zval* left, const zval* right) {
    return Z_TYPE_P(left) == Z_TYPE_P(right) &&
           (Z_TYPE_P(left) != IS_STRING || zend_string_equals(Z_STR_P(left), Z_STR_P(right)));
}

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

    const zval* className = call.argument(0);
    const zval* method = call.argumentCount() > 1 ? call.argument(1) : &EG(uninitialized_zval);
    zval nameOfTestsClass;
    if (Z_TYPE_P(className) == IS_OBJECT) {
        method = phpunit::testMethodName.slot(Z_OBJ_P(className));
        ZVAL_STR(&nameOfTestsClass, Z_OBJCE_P(className)->name);
        className = &nameOfTestsClass;
    }
    if (!isSameName(method, latestMethod.get()) || !isSameName(className, latest.className.get())) {
        latest = subjectNamed(className, method);
        latestMethod = method;
    }
    return latest;
}

bool Subject::operator==(const Subject& other) const {
    return marking == other.marking && isSameName(method.get(), other.method.get()) &&
           isSameName(className.get(), other.className.get());
}

}  // namespace tandem::shortcuts
