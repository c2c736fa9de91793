// PHPUnit describes every test twice, with three TestDox names and two exports of its data, which only a failure or a
// TestDox report reads. This leaves them to PHPUnit's own builders until something looks, wherever the result cannot
// have changed by then.
#include <unordered_map>

#include "ext/engine/lazy.h"
#include "ext/engine/scope_exit.h"
#include "ext/phpunit/internals.h"
#include "ext/phpunit/tree.h"
#include "ext/shortcuts/shortcut.h"

namespace tandem::shortcuts {
namespace {

Class testDoxClass{R"(PHPUnit\Event\Code\TestDox)"};
Class prettifier{R"(PHPUnit\Logging\TestDox\NamePrettifier)"};
Method prettifyTestCase{prettifier, "prettifyTestCase"};
Method prettifyMethodName{prettifier, "prettifyTestMethodName"};
Method prettifyDataSet{prettifier, "prettifyDataSet"};

Hook buildDescription{phpunit::testMethodBuilder, "fromTestCase"};
Hook buildData{phpunit::testMethodBuilder, "dataFor"};
Class dataCollection{R"(PHPUnit\Event\TestData\TestDataCollection)"};
Method constructDataCollection{dataCollection, "__construct"};
Property collectedData{dataCollection, "data"};
Property collectedProviderData{dataCollection, "fromDataProvider"};
Class providerData{R"(PHPUnit\Event\TestData\DataFromDataProvider)"};
Property providerDataName{providerData, "dataSetName"};
Property dependencyInput{phpunit::testCase, "dependencyInput"};
Property wasPrepared{phpunit::testCase, "wasPrepared"};
Property totalRepetitions{phpunit::testCase, "totalRepetitions"};
Method dataWithExport{phpunit::testCase, "dataSetAsStringWithData"};
Hook testAsString{phpunit::testCase, "toString"};
Method testRunnerRun{phpunit::testRunner, "run"};
Class exporter{R"(PHPUnit\Util\Exporter)"};
Hook exportData{exporter, "shortenedRecursiveExport"};

/// Fills a description by giving PHPUnit's builder a stand-in for the test, which may be gone by then.
class DescriptionFiller final : public Filler {
public:
    DescriptionFiller(zend_object* test, Value data)
        : type_(test->ce),
          method_(phpunit::testMethodName.of(test)),
          dataName_(phpunit::dataName(test)),
          data_(std::move(data)) {}

    void fill(zend_object* object) override {
        std::array<Value, 1> test{Value::blank(type_)};
        GC_ADD_FLAGS(test[0].object(), IS_OBJ_DESTRUCTOR_CALLED);
        phpunit::testMethodName.set(test[0], method_);
        phpunit::setProvidedData(test[0].object(), dataName_, data_);
        const Value built = object->ce == testDoxClass.get()
                                ? phpunit::buildTestDox.original(nullptr, test)
                                : collectedProviderData.of(buildData.original(nullptr, test));
        copyProperties(built.object(), object);
    }

    zval* held() override { return data_.get(); }

private:
    zend_class_entry* type_;
    Value method_;
    Value dataName_;
    Value data_;
};

class LazyTestDox {
public:
    Answer operator()(Call& call) {
        zend_object* test = Z_OBJ_P(call.argument(0));
        const Value method = phpunit::testMethodName.of(test);
        if (test->ce != type_ || method.string() != method_.string()) {
            meet(test->ce, method);
        }
        if (!deferrable_ || (totalRepetitions.find() != nullptr && totalRepetitions.of(test).integer() > 1)) {
            return kRunMethod;
        }
        // The names show only whether there is data.
        const bool hasData = Items(phpunit::providedData(test)).size() > 0;
        Value names = makeLazy(testDoxClass.get(),
                               std::make_unique<DescriptionFiller>(test, hasData ? someData_ : Value::noElements()));
        if (awaitedStem_ != nullptr) {
            awaitedStem_->namedBefore.push_back(names);
        }
        return names;
    }

private:
    /// PHPUnit drops the digits from "testFoo2" if it has seen a "testFoo" by then, in any class.
    struct Stem {
        bool seen = false;
        bool shownToPhpunit = false;
        std::vector<Value> namedBefore;
    };

    void meet(zend_class_entry* type, const Value& method) {
        if (someData_.isNull()) {
            someData_ = Value::emptyArray();
            someData_.push(Value());
        }
        type_ = type;
        method_ = method;
        awaitedStem_ = nullptr;
        deferrable_ = findMethod(type, method.text()) != nullptr &&
                      !phpunit::hasCustomTestDox(phpunit::metadataOf(type->name, method));
        // A worker has seen too few classes to know, so the parent's names are used for these.
        if (deferrable_ && !Shortcut::context.inWorker) {
            followStem(type, method.text());
        }
    }

    void followStem(zend_class_entry* type, std::string_view method) {
        const std::string name(method.substr(0, method.find_last_not_of("0123456789") + 1));
        Stem& stem = stems_[name];
        if (name == method) {
            for (const Value& names : std::exchange(stem.namedBefore, {})) {
                fillIfLazy(names.object());
            }
            stem.seen = true;
        } else if (!stem.seen) {
            awaitedStem_ = &stem;
        } else if (!std::exchange(stem.shownToPhpunit, true)) {
            callStatic(phpunit::testDoxBuilder.get(), "fromClassNameAndMethodName", type->name, name);
        }
    }

    zend_class_entry* type_ = nullptr;
    Value method_{""};
    bool deferrable_ = false;
    std::unordered_map<std::string, Stem> stems_;
    Stem* awaitedStem_ = nullptr;
    Value someData_;
};

/// A worker's running test and its first description, if a second would be the same.
struct UnchangingTest {
    zend_object* test = nullptr;
    Value description;
} unchangingTest;

Answer noteUnchangingTest(Call& call) {
    unchangingTest = {};
    Value description = phpunit::testValueObject.of(call.self());
    if (!description.isNull() && Items(phpunit::testDependencies.of(call.self())).size() == 0 &&
        fillerOf(phpunit::testMethodTestDox.of(description).object()) != nullptr &&
        phpunit::isImmutable(phpunit::providedData(call.self()).get())) {
        unchangingTest = {call.self(), std::move(description)};
    }
    return kRunMethod;
}

Answer describeAgain(Call& call) {
    const UnchangingTest running = std::exchange(unchangingTest, {});
    const bool isSame = running.test == Z_OBJ_P(call.argument(0)) && wasPrepared.of(running.test).isTrue() &&
                        (call.argumentCount() == 1 || Value(call.argument(1)).isTrue());
    return isSame ? Answer(Value::cloneOf(running.description.object())) : kRunMethod;
}

/// Set while PHPUnit describes one test's data, which it exports twice.
std::optional<Value> repeatedExport;

bool canWait(zend_object* test, const Value& data) {
    const Value name = phpunit::dataName(test);
    if (!name.isInteger() && is_numeric_string(name.text().data(), name.text().size(), nullptr, nullptr, false) != 0) {
        return false;
    }
    // Objects stay as they are in the parent, and once their test has run, unless a subscriber keeps the description.
    const bool settled = !Shortcut::context.inWorker || wasPrepared.of(test).isTrue();
    return (settled && !Shortcut::context.hasForeignListeners()) || phpunit::isImmutable(data.get());
}

Answer describeData(Call& call) {
    zend_object* test = Z_OBJ_P(call.argument(0));
    if (Items(dependencyInput.of(test)).size() > 0) {
        return kRunMethod;
    }
    Value data = phpunit::providedData(test);
    if (Items(data).size() == 0) {
        static const Value none = call.proceed();
        return none;
    }
    if (!canWait(test, data)) {
        repeatedExport = Value();
        const ScopeExit forget([] { repeatedExport.reset(); });
        return call.proceed();
    }
    const Value described = makeLazy(providerData.get(), std::make_unique<DescriptionFiller>(test, std::move(data)));
    providerDataName.set(described, phpunit::dataName(test));
    Value list = Value::emptyArray(1);
    list.push(described);
    Value collection = Value::blank(dataCollection.get());
    collectedData.set(collection, std::move(list));
    collectedProviderData.set(collection, described);
    return collection;
}

Answer exportOnce(Call& call) {
    if (!repeatedExport) {
        return kRunMethod;
    }
    if (repeatedExport->isNull()) {
        repeatedExport.reset();
        repeatedExport = call.proceed();
    }
    return repeatedExport;
}

void installDescriptions(Shortcut& shortcut) {
    shortcut.handle(phpunit::buildTestDox, LazyTestDox());
    shortcut.handle(buildData, describeData);
    shortcut.handle(exportData, exportOnce);
    if (Shortcut::context.inWorker) {
        shortcut.handle(phpunit::testRun, noteUnchangingTest);
        shortcut.handle(buildDescription, describeAgain);
    }
    // These two callers want the text for the message of a premature end, which a worker does not print.
    shortcut.handle(testAsString, [](Call& call) {
        const bool unread =
            Shortcut::context.inWorker && phpunit::shutdownHandler.find() != nullptr &&
            (calledBy(call.frame(), testRunnerRun.find()) || calledBy(call.frame(), phpunit::testRun.get()));
        return unread ? Answer(Value("")) : kRunMethod;
    });
}

Shortcut descriptionsShortcut{"descriptions",
                              {phpunit::buildTestDox, prettifyTestCase, prettifyMethodName, prettifyDataSet,
                               buildDescription, buildData, constructDataCollection, providerData, dataWithExport,
                               phpunit::dataSet, testAsString, testRunnerRun, phpunit::testRun},
                              installDescriptions};

}  // namespace
}  // namespace tandem::shortcuts
