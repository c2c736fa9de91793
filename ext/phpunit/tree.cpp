#include "ext/phpunit/tree.h"

#include <unordered_map>

#include "ext/phpunit/internals.h"
#include "supervisor/protocol/hash.h"

namespace tandem::phpunit {
namespace {

struct ClassCollector {
    const std::filesystem::path& projectRoot;
    std::vector<LoadedClass> classes;
    std::vector<Value> path;
    std::unordered_map<std::string, int> timesSeen;

    void add(zend_object* node, std::string key, std::string_view file) {
        if (const int times = ++timesSeen[key]; times > 1) {
            key += " #" + std::to_string(times);
        }
        classes.push_back({node, std::move(key), std::string(file), path});
    }

    void visit(zend_object* node) {
        if (isPhpt(node)) {
            const Value file = phptFile.of(firstTest(node));
            add(node, std::filesystem::path(file.text()).lexically_proximate(projectRoot), file.text());
        } else if (const zend_class_entry* type = classOfSuite(node)) {
            add(node, std::string(view(type->name)), view(type->info.user.filename));
        } else if (node->ce == suite.get()) {
            path.emplace_back(node);
            for (const auto child : Items(suiteTests.of(node))) {
                visit(child.object());
            }
            path.pop_back();
        } else {
            throw std::runtime_error("the suite holds a " + std::string(view(node->ce->name)) +
                                     " outside any test class; run it without --parallel");
        }
    }
};

std::uint64_t hashAt(const zval* value, int depth, std::uint64_t hash) {
    constexpr int kDeepest = 5;
    ZVAL_DEREF(value);
    hash = stableHash(std::to_string(Z_TYPE_P(value)), hash);
    if (Z_TYPE_P(value) == IS_LONG || Z_TYPE_P(value) == IS_DOUBLE) {
        return stableHash(std::to_string(Z_LVAL_P(value)), hash);
    }
    if (Z_TYPE_P(value) == IS_STRING) {
        return stableHash(view(Z_STR_P(value)), hash);
    }
    if (Z_TYPE_P(value) == IS_ARRAY && depth < kDeepest) {
        for (const auto item : Items(value)) {
            hash = hashAt(item.value, depth + 1, hashAt(item.key().get(), depth, hash));
        }
    } else if (Z_TYPE_P(value) == IS_OBJECT && depth < kDeepest) {
        for (int slot = 0; slot < Z_OBJCE_P(value)->default_properties_count; ++slot) {
            hash = hashAt(OBJ_PROP_NUM(Z_OBJ_P(value), slot), depth + 2, hash);
        }
    }
    return hash;
}

bool isImmutableAt(const zval* value, int depth) {
    constexpr int kDeepest = 64;
    switch (Z_TYPE_P(value)) {
        case IS_OBJECT:
            return (Z_OBJCE_P(value)->ce_flags & ZEND_ACC_ENUM) != 0;
        case IS_ARRAY:
            if (Z_REFCOUNTED_P(value)) {
                for (const auto item : Items(value)) {
                    if (Z_TYPE_P(item.value) >= IS_DOUBLE &&
                        (depth == kDeepest || !isImmutableAt(item.value, depth + 1))) {
                        return false;
                    }
                }
            }
            return true;
        case IS_DOUBLE:
            // PHP 8.5 warns when it exports these, and the warning must come when it always does.
            return std::isfinite(Z_DVAL_P(value));
        default:
            return Z_TYPE_P(value) <= IS_STRING;
    }
}

}  // namespace

std::vector<LoadedClass> loadedClasses(zend_object* root, const std::filesystem::path& projectRoot) {
    ClassCollector collector{projectRoot, {}, {}, {}};
    collector.visit(root);
    return std::move(collector.classes);
}

Value selectedChildren(zend_object* suite) {
    return suiteFilter.of(suite).isNull() ? suiteTests.of(suite) : callFunction("iterator_to_array", suite, false);
}

zend_class_entry* classOfSuite(zend_object* node) {
    if (node->ce != suite.get()) {
        return nullptr;
    }
    zend_class_entry* type = zend_lookup_class_ex(suiteName.of(node).string(), nullptr, ZEND_FETCH_CLASS_NO_AUTOLOAD);
    if (type == nullptr || !instanceof_function(type, testCase.get())) {
        return nullptr;
    }
    // An outer suite may have been given the name of a class.
    for (const auto child : Items(suiteTests.of(node))) {
        if (child.object()->ce == suite.get() || isPhpt(child.object())) {
            return nullptr;
        }
        break;
    }
    return type;
}

bool isSuite(zend_object* node) {
    return suite.describes(node);
}

bool isPhpt(zend_object* node) {
    return phpt.describes(node) || iterativePhpt.describes(node);
}

zend_object* firstTest(zend_object* node) {
    if (!isSuite(node)) {
        return node;
    }
    for (const auto child : Items(suiteTests.of(node))) {
        if (zend_object* test = firstTest(child.object())) {
            return test;
        }
    }
    return nullptr;
}

Value testsOf(zend_object* test) {
    if (isSuite(test)) {
        return suiteTests.of(test);
    }
    Value list = Value::emptyArray();
    list.push(test);
    return list;
}

zend_object* testOfCall(const Call& call) {
    return isSuite(call.self()) ? (*Items(call.argument(0)).begin()).object() : call.self();
}

Value providedData(zend_object* test) {
    return testDataSet.find() != nullptr ? dataSetData.of(testDataSet.of(test)) : testData.of(test);
}

Value dataName(zend_object* test) {
    return testDataSet.find() != nullptr ? dataSetName.of(testDataSet.of(test)) : testDataName.of(test);
}

void setProvidedData(zend_object* test, const Value& name, const Value& data) {
    if (testDataSet.find() != nullptr) {
        testDataSet.set(test, construct(dataSet.get(), name, data));
    } else {
        testDataName.set(test, name);
        testData.set(test, data);
    }
}

Value valueObjectOf(zend_object* test) {
    if (!testCase.describes(test)) {
        return callMethod(test, "valueObjectForEvents");
    }
    Value known = testValueObject.of(test);
    return known.isNull() ? describeTest.on(test) : known;
}

bool isImmutable(const zval* value) {
    return isImmutableAt(value, 0);
}

std::uint64_t hashOfData(const Value& data) {
    return hashAt(data.get(), 0, kHashSeed);
}

Value metadataOf(const Value& className, const Value& method) {
    return callMethod(currentParser.call(), "forClassAndMethod", className, method);
}

bool hasCustomTestDox(const Value& metadata) {
    for (const auto item : Items(metadataItems.of(metadata))) {
        if (view(item.object()->ce->name).starts_with(R"(PHPUnit\Metadata\TestDox)") &&
            callMethod(item.value, "isMethodLevel").isTrue()) {
            return true;
        }
    }
    return false;
}

}  // namespace tandem::phpunit
