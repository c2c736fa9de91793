// What a test asks of the schedule: the tests it depends on, the locks it holds, whether its class may be split.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "ext/engine/class_name.h"

// Without PHP's headers, so that what decides from these values can be tested alone.
using zend_object = struct _zend_object;
using zend_class_entry = struct _zend_class_entry;

namespace tandem::phpunit {

struct Needs {
    std::set<std::string> locks;
    bool exclusive = false;
    /// "class::method", or "class::class" for a whole class, in lower case.
    std::vector<std::string> dependencies;
};

/// `test` is a TestCase or a PHPT object. Attributes of its class and of that class's parents count.
Needs needsOf(zend_object* test);

/// How Needs::dependencies names a method.
inline std::string dependencyName(std::string_view className, std::string_view method) {
    return lowerCaseClassName(std::string(className) + "::" + std::string(method));
}

bool isMarkedSplittable(zend_class_entry* type);

/// Whether the class has before-class or after-class methods.
bool hasClassHooks(zend_class_entry* type);

/// Whether PHPUnit holds a provider method as failed when a method of that name has failed in any class.
bool confusesMethodsByName();

}  // namespace tandem::phpunit
