#include "ext/parent/plan.h"

#include <fstream>

#include "ext/engine/cycle_watch.h"
#include "ext/phpunit/internals.h"
#include "ext/phpunit/settings.h"
#include "supervisor/protocol/hash.h"

namespace tandem {
namespace {

/// Tells a recording of these tests from one of another revision's.
std::uint64_t hashOfFile(const std::string& file) {
    std::string text(std::istreambuf_iterator<char>(std::ifstream(file).rdbuf()), {});
    std::erase(text, '\r');
    return stableHash(text);
}

}  // namespace

Planner::Planner(zend_object* root, const std::string& projectRoot, const Options& options)
    : root_(root), options_(options) {
    const CycleWatch watch(false);
    for (phpunit::LoadedClass& place : phpunit::loadedClasses(root, projectRoot)) {
        zend_object* node = place.node.object();
        loaded_.emplace(node, Loaded{std::move(place), phpunit::BuiltClass(node)});
    }
}

void Planner::collect(zend_object* node, std::size_t group) {
    const auto loaded = loaded_.find(node);
    if (loaded == loaded_.end()) {
        group = options_.unit == UnitKind::Suite ? ++groups_ : 0;
        for (const auto child : Items(phpunit::selectedChildren(node))) {
            collect(child.object(), group);
        }
        return;
    }
    PlannedClass planned{node, {}, loaded->second.place.key, 0, {}};
    zend_class_entry* type = phpunit::classOfSuite(node);
    const bool maySplit = type != nullptr && options_.merge.empty() && options_.unit != UnitKind::Suite &&
                          (options_.unit == UnitKind::Method || phpunit::isMarkedSplittable(type));
    ClassToRun toRun{loaded->second.built.select(node, planned.key, maySplit, planned.tests), {}, {}, false, group};
    if (planned.tests.empty()) {
        return;
    }
    std::size_t position = 0;
    for (const SelectedMethod& method : toRun.selection.methods) {
        toRun.needs.push_back(phpunit::needsOf(phpunit::firstTest(planned.tests[position])));
        position += method.tests.size();
    }
    toRun.name = type != nullptr ? view(type->name) : "";
    toRun.splittable =
        maySplit && planned.tests.size() > 1 && (phpunit::isMarkedSplittable(type) || !phpunit::hasClassHooks(type));
    classes_.push_back(std::move(planned));
    toRun_.push_back(std::move(toRun));
}

void Planner::sendParts(ParentLink& link, ResultStream& stream) {
    collect(root_, 0);
    Cutting cutting{options_.workerCount(), {}, phpunit::confusesMethodsByName()};
    if (std::ranges::any_of(toRun_, &ClassToRun::splittable)) {
        Json request{{"type", "weigh"}};
        if (const auto folder = phpunit::cacheDirectory()) {
            request["cacheDirectory"] = *folder;
        }
        stream.ask(request, "weights").at("seconds").get_to(cutting.seconds);
    }
    for (const PartToRun& part : cutIntoParts(toRun_, cutting)) {
        PlannedClass& planned = classes_[part.classIndex];
        const std::string& file = loaded_.at(planned.node).place.file;
        const std::uint64_t revision = planned.parts == 0 && options_.needsTandem() ? hashOfFile(file) : 0;
        const std::string spec = part.selection.toBytes();
        link.queue({{"type", "part"},
                    {"key", part.selection.key},
                    {"file", file},
                    {"unit", part.unit},
                    {"first", part.selection.first},
                    {"tests", part.selection.size()},
                    {"digest", part.selection.digest() + revision},
                    {"locks", part.locks},
                    {"exclusive", part.exclusive},
                    {"spec", Json::binary({spec.begin(), spec.end()})}});
        ++planned.parts;
        classOfPart_.push_back(part.classIndex);
    }
}

void Planner::keepShard(const std::vector<std::size_t>& parts) {
    std::unordered_set<zend_object*> others;
    for (const PlannedClass& planned : classes_) {
        others.insert(planned.node);
    }
    for (const std::size_t part : parts) {
        others.erase(classes_[classOfPart_.at(part)].node);
    }
    std::erase_if(classes_, [&others](const PlannedClass& planned) { return others.contains(planned.node); });
    if (others.contains(root_)) {
        phpunit::removeTests(root_);
    }
    removeNodes(root_, others);
}

void Planner::removeNodes(zend_object* suite, const std::unordered_set<zend_object*>& nodes) {
    if (loaded_.contains(suite)) {
        return;
    }
    Value children = Value::emptyArray();
    for (const auto child : Items(phpunit::suiteTests.of(suite))) {
        if (!nodes.contains(child.object())) {
            removeNodes(child.object(), nodes);
            children.push(child.value);
        }
    }
    phpunit::suiteTests.set(suite, std::move(children));
}

void Planner::followRecordings(const Json& recorded) {
    for (std::size_t index = 0; index < classes_.size(); ++index) {
        PlannedClass& planned = classes_[index];
        Selection selection{planned.key, 0, {}};
        for (const Json& spec : recorded.at(index).at("specs")) {
            selection.append(Selection::fromBytes(spec.get_binary()));
        }
        planned.parts = recorded.at(index).at("specs").size();
        planned.recordedRoot = recorded.at(index).at("root");
        const auto arrangement = loaded_.at(planned.node).built.arrange(selection);
        if (!arrangement.refusals.empty() || arrangement.tests.size() != planned.tests.size()) {
            throw UsageError("the recording of " + selection.key + " holds other tests than this checkout has");
        }
        std::ranges::transform(arrangement.tests, planned.tests.begin(), &phpunit::BuiltClass::Placed::test);
        if (!phpunit::isPhpt(planned.node)) {
            phpunit::suiteTests.set(planned.node, phpunit::suiteTests.of(arrangement.node));
        }
    }
}

std::vector<PlannedClass> Planner::takeClasses() {
    return std::move(classes_);
}

std::vector<Value> Planner::testsWithDestructors() const {
    std::vector<Value> tests;
    for (const auto& [node, loaded] : loaded_) {
        loaded.built.forEachTest([&tests](zend_object* held) {
            zend_object* test = phpunit::firstTest(held);
            if (phpunit::testCase.describes(test) &&
                (test->ce->destructor != nullptr || !phpunit::isImmutable(phpunit::providedData(test).get()))) {
                for (const auto each : Items(phpunit::testsOf(held))) {
                    tests.emplace_back(each.value);
                }
            }
        });
    }
    return tests;
}

}  // namespace tandem
