#include "ext/worker/outer_suites.h"

#include "ext/phpunit/internals.h"

namespace tandem {

OuterSuites::OuterSuites(Library& library, UnitQueue& queue, PartRunner& runner)
    : library_(library), queue_(queue), runner_(runner) {
    phpunit::suiteRun.handle([this](Call& call) -> Answer {
        if (levels_.empty() || call.self() != levels_.back().gate.object()) {
            return kRunMethod;
        }
        runParts(call);
        return Value();
    });
    phpunit::suiteIsEmpty.handle([this](Call& call) {
        return !levels_.empty() && call.self() == levels_.back().copy.object() ? Answer(false) : kRunMethod;
    });
    phpunit::suiteValueFrom.handle([this](Call& call) {
        const bool isCopy = !levels_.empty() && Z_OBJ_P(call.argument(0)) == levels_.back().copy.object();
        return isCopy ? Answer(values_.at(levels_.back().original)) : kRunMethod;
    });
}

void OuterSuites::runAll(Call& place) {
    keepValuesAndEmpty(place.self());
    runParts(place);
}

/// The library has the tests now. They must be freed as they are run, as in a sequential run.
void OuterSuites::keepValuesAndEmpty(zend_object* suite) {
    if (phpunit::classOfSuite(suite) == nullptr) {
        values_[suite] = phpunit::suiteValueFrom.call(suite);
        for (const auto child : Items(phpunit::suiteTests.of(suite))) {
            if (child.object()->ce == phpunit::suite.get()) {
                keepValuesAndEmpty(child.object());
            }
        }
    }
    phpunit::removeTests(suite);
}

void OuterSuites::runParts(Call& place) {
    while (const Assignment* next = queue_.peek()) {
        const std::vector<Value>& path = library_.pathOf(next->selection.key);
        const std::size_t depth = levels_.size();
        if (depth > 0 && (path.size() < depth || path[depth - 1].object() != levels_.back().original)) {
            return;
        }
        if (path.size() == depth) {
            runner_.run(queue_.take(), place);
        } else {
            enter(path[depth].object(), place);
        }
    }
}

void OuterSuites::enter(zend_object* suite, Call& place) {
    const Value gate = Library::emptySuite("gate");
    Value children = Value::emptyArray();
    children.push(gate);
    const Value copy = phpunit::suiteWith(suite, std::move(children));
    levels_.push_back({suite, copy, gate});
    place.insteadCall(phpunit::suiteRun.get(), copy.object());
    levels_.pop_back();
}

}  // namespace tandem
