// Reports through PHPUnit's events what no worker could: a crash, or a test that did not run.
#pragma once

#include "ext/engine/value.h"

namespace tandem::phpunit {

/// `test` is a TestCase or a PHPT object.
void reportTestError(zend_object* test, const std::string& message);

/// Reports an error of the class's before-class or after-class methods.
void reportClassError(zend_object* suite, bool before, const std::string& message);

void reportRunWarning(const std::string& message);

}  // namespace tandem::phpunit
