// The tests of one class as PHPUnit built them, before any sorting or filtering.
#pragma once

#include <unordered_map>

#include "ext/engine/value.h"
#include "ext/phpunit/selection.h"

namespace tandem::phpunit {

class BuiltClass {
public:
    /// `node` is a class's suite or a PHPT test.
    explicit BuiltClass(zend_object* node);

    struct Placed {
        zend_object* test;  ///< Owned by the suite.
        std::uint64_t position;
        bool sameName;  ///< Its data set has the name that the selection gives.
    };

    struct Refusal {
        std::uint64_t position;
        std::uint64_t count;
        std::string reason;
    };

    struct Arrangement {
        Value node;
        std::vector<Placed> tests;
        std::vector<Refusal> refusals;
    };

    /// The tests that `node` would run now, after sorting and filtering. It lists them in `tests` too.
    Selection select(zend_object* node, const std::string& key, bool maySplit, std::vector<zend_object*>& tests);

    /// A new suite with just these tests, which this object gives up.
    Arrangement arrange(const Selection& selection);

    /// Calls `visit` with each test that has not been given up.
    void forEachTest(const std::function<void(zend_object*)>& visit) const;

private:
    struct Method {
        Value shell;  ///< A copy of the provider's suite without its tests, if there is a provider.
        std::vector<Value> tests;
        std::vector<std::string> names;
        std::uint64_t namesHash = 0;
        // These are filled on first need.
        std::unordered_map<std::string_view, std::size_t> indexByName;
        std::unordered_map<std::uint64_t, std::size_t> indexByData;
        std::vector<std::uint64_t> data;
        std::uint64_t dataHash = 0;

        void hashData();
        std::size_t indexOf(const SelectedMethod& wanted, const SelectedTest& test);
    };

    void addMethod(zend_object* node);

    Value shell_;  ///< Null for a PHPT test.
    std::unordered_map<std::string, Method> methods_;
};

void removeTests(zend_object* suite);

/// A copy of a suite that has these tests and no filter.
Value suiteWith(zend_object* suite, Value tests);

}  // namespace tandem::phpunit
