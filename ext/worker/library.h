// The test classes that a worker has loaded. Each is built, which runs its providers, only when a part needs it.
#pragma once

#include <unordered_map>

#include "ext/engine/hook.h"
#include "ext/phpunit/built_class.h"
#include "ext/phpunit/tree.h"

namespace tandem {

class Library {
public:
    /// Installs hooks, so the object must stay where it is.
    Library();

    /// Call before PHPUnit loads the suite. With `buildAll`, it builds every class as it does in the parent.
    void beginLoading(bool buildAll);

    /// Takes the classes out of the loaded suite.
    void endLoading(zend_object* root, const std::string& projectRoot);

    /// The outer suites around a class, from the root.
    const std::vector<Value>& pathOf(const std::string& key) { return entryOf(key).loaded.path; }

    phpunit::BuiltClass::Arrangement arrange(const Selection& selection);

    /// A suite without tests.
    static Value emptySuite(const Value& name);

private:
    struct Entry {
        phpunit::LoadedClass loaded;
        std::vector<Value> buildArguments;
        std::optional<phpunit::BuiltClass> built;
    };

    Entry& entryOf(const std::string& key);
    static Value build(Entry& entry);

    bool loading_ = false;
    bool buildAll_ = false;
    std::unordered_map<zend_object*, std::vector<Value>> argumentsByStub_;
    std::unordered_map<std::string, Entry> entries_;
};

}  // namespace tandem
