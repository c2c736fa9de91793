// PHPUnit's tree of suites, as Tandem sees it: outer suites, then classes, then methods, then tests.
//
// A PHPT file counts as a class with one test. A repeated or retried test counts as one test.
#pragma once

#include <filesystem>

#include "ext/engine/hook.h"

namespace tandem::phpunit {

struct LoadedClass {
    Value node;       ///< The class's suite, or the PHPT test.
    std::string key;  ///< The same in every process and on every machine.
    std::string file;
    std::vector<Value> path;  ///< The outer suites, from the root.
};

/// The classes below `root` in load order, so call it before PHPUnit sorts them.
std::vector<LoadedClass> loadedClasses(zend_object* root, const std::filesystem::path& projectRoot);

/// The children that a suite's filter lets through.
Value selectedChildren(zend_object* suite);

/// The test class that a suite stands for, or null.
zend_class_entry* classOfSuite(zend_object* node);

bool isSuite(zend_object* node);
bool isPhpt(zend_object* node);

/// The TestCase or PHPT object that a node holds first, or is. Null for an empty suite.
zend_object* firstTest(zend_object* node);

/// A test as a list of TestCase or PHPT objects: one for each repetition.
Value testsOf(zend_object* test);

/// In a hook that runs a test: that test, or its first repetition.
zend_object* testOfCall(const Call& call);

/// These three take a TestCase.
Value providedData(zend_object* test);
Value dataName(zend_object* test);
void setProvidedData(zend_object* test, const Value& name, const Value& data);

/// The value that describes a TestCase or PHPT object in events.
Value valueObjectOf(zend_object* test);

/// Whether a value is made of scalars, arrays and enum cases only, which no test can change.
bool isImmutable(const zval* value);

/// A hash of the scalars in a value and in its objects, to a small depth. It runs no code of the user's.
std::uint64_t hashOfData(const Value& data);

/// The metadata of a method and of its class. Both must exist.
Value metadataOf(const Value& className, const Value& method);

/// Whether metadata holds a TestDox text or formatter for the method, which may show the test's data.
bool hasCustomTestDox(const Value& metadata);

}  // namespace tandem::phpunit
