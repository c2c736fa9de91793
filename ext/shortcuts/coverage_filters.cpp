// After every test, the coverage library filters all lines of each file that the test touched, in three passes. What
// a pass makes of a file's lines depends on nothing else, and tests often touch a file in the very same way, so this
// remembers the results.
#include <unordered_map>

#include "ext/phpunit/coverage.h"
#include "ext/shortcuts/shortcut.h"

namespace tandem::shortcuts {
namespace {

Class filterProcessor{TANDEM_COVERAGE_CLASS("FilterProcessor")};

Hook filterPasses[]{
    {phpunit::coverageLibrary, "applyFilter"},
    {phpunit::coverageLibrary, "applyExecutableLinesFilter"},
    {phpunit::coverageLibrary, "applyIgnoredLinesFilter"},
    {filterProcessor, "applyFilter"},
    {filterProcessor, "applyExecutableLinesFilter"},
    {filterProcessor, "applyIgnoredLinesFilter"},
};
Method appendCoverage{phpunit::coverageLibrary, "append"};

/// A file's name and lines as bytes. Nothing if a line's status is no number.
std::optional<std::string> signatureOf(const Items::Item& file) {
    std::string signature(view(file.name));
    signature.push_back('\0');
    for (const auto line : Items(file.value)) {
        if (Z_TYPE_P(line.value) != IS_LONG || line.name != nullptr) {
            return std::nullopt;
        }
        putNumber(signature, line.index);
        putSigned(signature, Z_LVAL_P(line.value));
    }
    return signature;
}

class RememberedPass {
public:
    Answer operator()(Call& call) {
        zend_object* raw = Z_OBJ_P(call.argument(0));
        if (!isForThisRun(call) || Items(phpunit::rawFunctions.of(raw)).size() > 0) {
            return kRunMethod;
        }
        if (rememberedLines_ > kMostLines) {
            *this = {};
        }
        const Items files(phpunit::rawLines.of(raw));
        std::vector<Value*> results;
        Value unknown = Value::emptyArray();
        for (const auto file : files) {
            const auto signature = file.name != nullptr ? signatureOf(file) : std::nullopt;
            if (!signature) {
                return kRunMethod;
            }
            Value& result = results_[*signature];
            if (result.isNull()) {
                unknown.put(file.key(), file.value);
            }
            results.push_back(&result);
        }
        if (Items(unknown).size() > 0) {
            phpunit::rawLines.set(raw, std::move(unknown));
            call.proceed();
        }
        phpunit::rawLines.set(raw, gather(files, results, phpunit::rawLines.of(raw)));
        return Value();
    }

private:
    /// About 2 MB a pass, since it counts against the tests' memory limit.
    static constexpr std::size_t kMostLines = 50'000;

    /// Tests of the library itself have objects of their own, with other filters.
    static bool isForThisRun(const Call& call) {
        static const Value coverage = phpunit::activeCoverage();
        return !coverage.isNull() && calledBy(call.frame(), appendCoverage.get()) &&
               Z_OBJ(call.frame()->prev_execute_data->This) == coverage.object();
    }

    Value gather(const Items& files, const std::vector<Value*>& results, const Value& fresh) {
        Value filtered = Value::emptyArray();
        auto result = results.begin();
        for (const auto file : files) {
            Value& lines = **result++;
            if (lines.isNull()) {
                const zval* kept = zend_hash_find(fresh.array(), file.name);
                lines = kept != nullptr ? Value(kept) : Value(false);
                rememberedLines_ += Items(file.value).size();
            }
            if (Z_TYPE_P(lines.get()) == IS_ARRAY) {
                filtered.put(file.key(), lines);
            }
        }
        return filtered;
    }

    std::unordered_map<std::string, Value> results_;  ///< False for a file that the pass removes.
    std::size_t rememberedLines_ = 0;
};

void installCoverageFilters(Shortcut& shortcut) {
    for (Hook& pass : filterPasses) {
        if (Shortcut::context.inWorker) {
            shortcut.handle(pass, RememberedPass());
        }
    }
}

std::vector<Source> coverageFilterSources() {
    std::vector<Source> sources{appendCoverage, phpunit::rawCoverage};
    sources.insert(sources.end(), std::begin(filterPasses), std::end(filterPasses));
    return sources;
}

Shortcut coverageFiltersShortcut{"coverage-filters", coverageFilterSources(), installCoverageFilters, true};

}  // namespace
}  // namespace tandem::shortcuts
