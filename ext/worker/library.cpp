#include "ext/worker/library.h"

#include "ext/phpunit/internals.h"

namespace tandem {

Library::Library() {
    phpunit::suiteFromClass.handle([this](Call& call) -> Answer {
        if (!loading_ || buildAll_) {
            return kRunMethod;
        }
        Value stub = emptySuite(callMethod(call.argument(0), "getName"));
        argumentsByStub_[stub.object()] = call.arguments();
        return stub;
    });
}

Value Library::emptySuite(const Value& name) {
    Value suite = Value::blank(phpunit::suite.get());
    phpunit::suiteName.set(suite, name);
    if (phpunit::suiteEmitter.find() != nullptr) {
        phpunit::suiteEmitter.set(suite, phpunit::emitter.call());
    }
    return suite;
}

void Library::beginLoading(bool buildAll) {
    loading_ = true;
    buildAll_ = buildAll;
}

void Library::endLoading(zend_object* root, const std::string& projectRoot) {
    loading_ = false;
    for (phpunit::LoadedClass& loaded : phpunit::loadedClasses(root, projectRoot)) {
        Entry& entry = entries_[loaded.key];
        if (auto arguments = argumentsByStub_.extract(loaded.node.object())) {
            entry.buildArguments = std::move(arguments.mapped());
        } else {
            entry.built.emplace(loaded.node.object());
        }
        loaded.node = Value();
        entry.loaded = std::move(loaded);
    }
}

Library::Entry& Library::entryOf(const std::string& key) {
    const auto entry = entries_.find(key);
    if (entry == entries_.end()) {
        throw std::runtime_error("the worker did not find " + key + " among the tests that it loaded");
    }
    return entry->second;
}

Value Library::build(Entry& entry) {
    // PHPUnit keeps what providers trigger while it loads the suite, and reports it with their tests.
    const bool keepsErrors = phpunit::startLoadingErrors.find() != nullptr;
    const Value errors = callStatic(phpunit::errorHandler.get(), "instance");
    if (keepsErrors) {
        phpunit::startLoadingErrors.on(errors);
    }
    Value suite = invoke(phpunit::suiteFromClass.get(), nullptr, phpunit::suite.get(), entry.buildArguments);
    // A sequential run describes every test before any has run and could change its data.
    phpunit::suiteValueFrom.call(suite);
    if (keepsErrors) {
        phpunit::stopLoadingErrors.on(errors);
    }
    return suite;
}

phpunit::BuiltClass::Arrangement Library::arrange(const Selection& selection) {
    Entry& entry = entryOf(selection.key);
    if (!entry.built) {
        entry.built.emplace(build(entry).object());
    }
    return entry.built->arrange(selection);
}

}  // namespace tandem
