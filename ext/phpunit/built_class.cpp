#include "ext/phpunit/built_class.h"

#include "ext/phpunit/internals.h"
#include "ext/phpunit/tree.h"
#include "supervisor/protocol/hash.h"

namespace tandem::phpunit {
namespace {

std::string methodNameOf(zend_object* node) {
    zend_object* test = firstTest(node);
    return test != nullptr && testCase.describes(test) ? std::string(testMethodName.of(test).text()) : "";
}

std::string dataSetNameOf(zend_object* node) {
    const Value name = dataName(firstTest(node));
    return name.isInteger() ? std::to_string(name.integer()) : std::string(name.text());
}

/// Whether a test, or a repeated one, has anything to run.
bool isRunnable(zend_object* node) {
    return !isSuite(node) || Items(selectedChildren(node)).size() > 0;
}

std::string countMismatch(const std::string& key, const SelectedMethod& wanted, std::size_t provided) {
    return "The data provider of " + key + "::" + wanted.name + " gave " + std::to_string(wanted.provided) +
           " data sets when the suite was loaded and " + std::to_string(provided) +
           " in another process. It must give the same number every time.";
}

}  // namespace

void removeTests(zend_object* suite) {
    suiteTests.set(suite, Value::emptyArray());
    suiteGroupedTests.set(suite, Value::emptyArray());
}

Value suiteWith(zend_object* suite, Value tests) {
    Value copy = Value::cloneOf(suite);
    removeTests(copy.object());
    suiteTests.set(copy, std::move(tests));
    suiteFilter.set(copy, Value());
    return copy;
}

BuiltClass::BuiltClass(zend_object* node) {
    if (isPhpt(node)) {
        addMethod(node);
        return;
    }
    shell_ = suiteWith(node, Value::emptyArray());
    for (const auto child : Items(suiteTests.of(node))) {
        addMethod(child.object());
    }
}

void BuiltClass::addMethod(zend_object* node) {
    Method& method = methods_[methodNameOf(node)];
    if (providerSuite.describes(node)) {
        method.shell = suiteWith(node, Value::emptyArray());
        for (const auto child : Items(suiteTests.of(node))) {
            method.tests.emplace_back(child.value);
            method.namesHash += stableHash(method.names.emplace_back(dataSetNameOf(child.object())));
        }
    } else {
        method.tests.emplace_back(node);
        method.names.emplace_back();
    }
}

Selection BuiltClass::select(zend_object* node, const std::string& key, bool maySplit,
                             std::vector<zend_object*>& tests) {
    Selection selection{key, 0, {}};
    const auto selectMethod = [&](zend_object* child) {
        SelectedMethod selected{methodNameOf(child), 0, 0, 0, false, {}};
        Method& method = methods_.at(selected.name);
        std::unordered_map<zend_object*, std::size_t> indexByTest;
        const auto selectTest = [&](zend_object* test) {
            std::size_t index = selected.tests.size();
            if (method.tests.at(index).object() != test) {
                for (std::size_t other = indexByTest.size(); other < method.tests.size(); ++other) {
                    indexByTest.emplace(method.tests[other].object(), other);
                }
                index = indexByTest.at(test);
            }
            if (isRunnable(test)) {
                selected.tests.push_back({index, method.names[index], method.data.empty() ? 0 : method.data[index]});
                tests.push_back(test);
            }
        };
        if (method.shell.isNull()) {
            selectTest(child);
        } else {
            selected.provided = method.tests.size();
            selected.namesHash = method.namesHash;
            if (maySplit) {
                method.hashData();
                selected.dataHash = method.dataHash;
            }
            for (const auto test : Items(selectedChildren(child))) {
                selectTest(test.object());
            }
        }
        if (!selected.tests.empty()) {
            selection.methods.push_back(std::move(selected));
        }
    };
    if (shell_.isNull()) {
        selectMethod(node);
    } else {
        for (const auto child : Items(selectedChildren(node))) {
            selectMethod(child.object());
        }
    }
    return selection;
}

void BuiltClass::Method::hashData() {
    std::unordered_map<std::uint64_t, std::uint64_t> timesSeen;
    for (std::size_t index = data.size(); index < tests.size(); ++index) {
        std::uint64_t hash = tests[index].isNull() ? 0 : hashOfData(providedData(firstTest(tests[index].object())));
        // Equal data sets are told apart by their order.
        hash = stableHash(std::to_string(timesSeen[hash]++), hash);
        indexByData.emplace(hash, index);
        dataHash += data.emplace_back(hash);
    }
}

std::size_t BuiltClass::Method::indexOf(const SelectedMethod& wanted, const SelectedTest& test) {
    // Workers that share a method must agree on its data sets, even if its provider shuffles them.
    if (wanted.dataHash != 0) {
        hashData();
        if (dataHash == wanted.dataHash) {
            return indexByData.at(test.data);
        }
    }
    // A provider that gives the same names in another order is followed by name, any other by position.
    if (wanted.namesHash != namesHash || names.at(test.index) == test.name) {
        return test.index;
    }
    for (std::size_t index = indexByName.size(); index < names.size(); ++index) {
        indexByName.emplace(names[index], index);
    }
    return indexByName.at(test.name);
}

BuiltClass::Arrangement BuiltClass::arrange(const Selection& selection) {
    Arrangement arrangement;
    Value children = Value::emptyArray();
    std::uint64_t position = selection.first;
    for (const SelectedMethod& wanted : selection.methods) {
        Method& method = methods_[wanted.name];
        const std::size_t provided = method.shell.isNull() ? 0 : method.tests.size();
        if (method.tests.empty() || provided != wanted.provided) {
            arrangement.refusals.push_back(
                {position, wanted.tests.size(), countMismatch(selection.key, wanted, provided)});
            position += wanted.tests.size();
            continue;
        }
        Value tests = Value::emptyArray(wanted.tests.size());
        for (const SelectedTest& test : wanted.tests) {
            const std::size_t index = method.indexOf(wanted, test);
            arrangement.tests.push_back(
                {method.tests.at(index).object(), position++, method.names[index] == test.name});
            (provided > 0 ? tests : children).push(std::move(method.tests[index]));
        }
        if (provided > 0) {
            children.push(suiteWith(method.shell.object(), std::move(tests)));
        }
    }
    arrangement.node = shell_.isNull() ? Value(arrangement.tests.at(0).test) : suiteWith(shell_.object(), children);
    return arrangement;
}

void BuiltClass::forEachTest(const std::function<void(zend_object*)>& visit) const {
    for (const auto& [name, method] : methods_) {
        for (const Value& test : method.tests) {
            if (!test.isNull()) {
                visit(test.object());
            }
        }
    }
}

}  // namespace tandem::phpunit
