#include "ext/phpunit/needs.h"

#include <fstream>

#include "ext/phpunit/internals.h"
#include "ext/phpunit/support.h"
#include "supervisor/protocol/settings.h"

namespace tandem::phpunit {
namespace {

/// Attributes are read by name, so their classes need not exist.
template <typename Visit>
void forEachAttribute(HashTable* attributes, std::string_view lowerCaseName, const Visit& visit) {
    if (attributes == nullptr) {
        return;
    }
    void* entry = nullptr;
    ZEND_HASH_FOREACH_PTR(attributes, entry) {
        auto* attribute = static_cast<zend_attribute*>(entry);
        if (attribute->offset == 0 && view(attribute->lcname) == lowerCaseName) {
            visit(attribute);
        }
    }
    ZEND_HASH_FOREACH_END();
}

void addAttributeNeeds(Needs& needs, HashTable* attributes, zend_class_entry* scope) {
    forEachAttribute(attributes, R"(phpunit\framework\attributes\donotruninparallel)",
                     [&](zend_attribute*) { needs.exclusive = true; });
    forEachAttribute(attributes, R"(tandem\lock)", [&](zend_attribute* attribute) {
        Value name;
        if (attribute->argc != 1 || zend_get_attribute_value(name.get(), attribute, 0, scope) == FAILURE ||
            Z_TYPE_P(name.get()) != IS_STRING) {
            throw UsageError("#[Tandem\\Lock] in " + std::string(view(scope->name)) +
                             " needs one string, the name of the lock");
        }
        needs.locks.emplace(name.text());
    });
}

Needs needsOfPhpt(const std::string& file) {
    // A PHPT test writes files beside itself, so it must not overlap another run of itself.
    Needs needs{{"file " + file}, false, {}};
    std::ifstream source(file);
    bool inConflicts = false;
    for (std::string line; std::getline(source, line);) {
        line.erase(std::min(line.find('#'), line.size()));
        line.erase(line.find_last_not_of(" \t\r") + 1);
        if (line.starts_with("--") && line.ends_with("--")) {
            inConflicts = line == "--CONFLICTS--";
            continue;
        }
        line.erase(0, line.find_first_not_of(" \t"));
        if (inConflicts && line == "all") {
            needs.exclusive = true;
        } else if (inConflicts && !line.empty()) {
            needs.locks.insert("conflict " + line);
        }
    }
    return needs;
}

}  // namespace

Needs needsOf(zend_object* test) {
    if (phpt.describes(test)) {
        return needsOfPhpt(std::string(phptFile.of(test).text()));
    }
    Needs needs;
    for (zend_class_entry* type = test->ce; type != testCase.get(); type = type->parent) {
        addAttributeNeeds(needs, type->attributes, type);
        if (const zend_function* method = findMethod(type, testMethodName.of(test).text())) {
            addAttributeNeeds(needs, method->common.attributes, method->common.scope);
        }
    }
    for (const auto target : Items(testDependencies.of(test))) {
        needs.dependencies.push_back(
            dependencyName(dependencyClass.of(target.object()).text(), dependencyMethod.of(target.object()).text()));
    }
    return needs;
}

bool isMarkedSplittable(zend_class_entry* type) {
    bool marked = false;
    for (; type != nullptr; type = type->parent) {
        forEachAttribute(type->attributes, R"(tandem\splittable)", [&](zend_attribute*) { marked = true; });
    }
    return marked;
}

bool hasClassHooks(zend_class_entry* type) {
    const Value hooks = callMethod(construct(hookMethods.get(), emitter.call()), "hookMethods", type->name);
    for (const std::string_view kind : {"beforeClass", "afterClass"}) {
        Value names(zend_hash_str_find(hooks.array(), kind.data(), kind.size()));
        if (Z_TYPE_P(names.get()) == IS_OBJECT) {
            names = callMethod(names, "methodNamesSortedByPriority");
        }
        for (const auto name : Items(names)) {
            const zend_function* method = findMethod(type, Value(name.value).text());
            if (method != nullptr && method->common.scope != testCase.get()) {
                return true;
            }
        }
    }
    return false;
}

bool confusesMethodsByName() {
    const std::string id = versionId();
    return id.starts_with("11.") || id.starts_with("12.");
}

}  // namespace tandem::phpunit
