#include "ext/phpunit/composer.h"

#include "ext/engine/class_name.h"
#include "ext/phpunit/internals.h"

namespace tandem::phpunit {
namespace {

bool isDeclaredNow(std::string_view name) {
    return isDeclared(lowerCaseClassName(name));
}

bool composerFinds(std::string_view name) {
    if (!isDeclaredNow(composerLoader.name()) || composerLoadersByVendor.find() == nullptr) {
        return false;
    }
    for (const auto loader : Items(Value(composerLoadersByVendor.staticSlot()))) {
        if (Z_TYPE_P(callMethod(loader.value, "findFile", name).get()) == IS_STRING) {
            return true;
        }
    }
    return false;
}

}  // namespace

bool installationMayHave(std::string_view name) {
    if (isDeclaredNow(name)) {
        return true;
    }
    // The phar declares all of its classes at its start.
    if (zend_get_constant_str(ZEND_STRL("__PHPUNIT_PHAR__")) != nullptr) {
        return false;
    }
    return composerFinds(name) || !composerFinds(application.name());
}

}  // namespace tandem::phpunit
