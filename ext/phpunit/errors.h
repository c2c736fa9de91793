// Reports through PHPUnit's events what no worker could: a crash, or a test that did not run.
#pragma once

#include "ext/engine/value.h"

namespace tandem::phpunit {

/// `test` is a TestCase or a PHPT object.
void reportTestError(zend_object* test, const std::string& message);

void reportTestSkipped(zend_object* test, const std::string& message);

void reportAfterClassError(zend_object* suite, const std::string& message);

void reportRunWarning(const std::string& message);

/// Reports those whose first line this run has not reported yet. The lines after it are a stack trace.
void reportNewRunWarnings(const std::vector<std::string>& messages);

}  // namespace tandem::phpunit
