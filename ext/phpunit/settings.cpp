#include "ext/phpunit/settings.h"

#include <algorithm>

#include "ext/phpunit/internals.h"

namespace tandem::phpunit {
namespace {

/// False if this version lacks the setting.
bool isSet(std::string_view getter) {
    const Value settings = configuration.call();
    return findMethod(settings.object()->ce, getter) != nullptr && zend_is_true(callMethod(settings, getter).get());
}

bool anyIsSet(std::initializer_list<std::string_view> getters) {
    return std::ranges::any_of(getters, isSet);
}

}  // namespace

std::optional<std::string> cacheDirectory() {
    if (!isSet("hasCacheDirectory")) {
        return std::nullopt;
    }
    return std::string(callMethod(configuration.call(), "cacheDirectory").text());
}

bool mayStopEarly() {
    return anyIsSet({"stopOnDefect", "stopOnDeprecation", "stopOnError", "stopOnFailure", "stopOnIncomplete",
                     "stopOnNotice", "stopOnRisky", "stopOnSkipped", "stopOnWarning", "hasTimeout"});
}

bool selectsTests() {
    return anyIsSet({"hasFilter", "hasExcludeFilter", "hasGroups", "hasExcludeGroups", "hasTestsCovering",
                     "hasTestsUsing", "hasTestsRequiringPhpExtension", "hasTestIdFilter", "hasTestIdFilterFile"});
}

bool outputIsCompact() {
    return isSet("outputIsCompact");
}

bool hasExtensions() {
    return !isSet("noExtensions") && anyIsSet({"extensionBootstrappers", "hasPharExtensionDirectory"});
}

bool isInterrupted() {
    return interrupted.find() != nullptr && Z_TYPE_P(interrupted.staticSlot()) == IS_TRUE;
}

void setInterrupted(bool flag) {
    if (interrupted.find() != nullptr) {
        Value(flag).moveTo(interrupted.staticSlot());
    }
}

std::optional<std::int64_t> randomSeed() {
    constexpr zend_long kRandomOrder = 1;
    const Value settings = configuration.call();
    if (callMethod(settings, "executionOrder").integer() != kRandomOrder) {
        return std::nullopt;
    }
    return callMethod(settings, "randomOrderSeed").integer();
}

}  // namespace tandem::phpunit
