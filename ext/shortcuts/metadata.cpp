// PHPUnit asks the same questions about a test's attributes many times, for every data set. Attributes never change,
// so this repeats the last answer to each question, and knows that a method without any has no metadata.
#include "ext/phpunit/coverage.h"
#include "ext/phpunit/internals.h"
#include "ext/phpunit/tree.h"
#include "ext/shortcuts/shortcut.h"

namespace tandem::shortcuts {
namespace {

Class cachingParser{R"(PHPUnit\Metadata\Parser\CachingParser)"};
Class parserChain{R"(PHPUnit\Metadata\Parser\ParserChain)"};
Class coverageMetadata{R"(PHPUnit\Metadata\Api\CodeCoverage)"};
Class groupMetadata{R"(PHPUnit\Metadata\Api\Groups)"};
Class requirementMetadata{R"(PHPUnit\Metadata\Api\Requirements)"};
Class reflectionUtility{R"(PHPUnit\Util\Reflection)"};
Class describedMethodBuilder{R"(PHPUnit\Event\Code\TestMethodBuilder)"};

Hook parseWithBoth{parserChain, "forMethod"};
Hook wantsCoverage{coverageMetadata, "shouldCodeCoverageBeCollectedFor"};
Hook checkRequirements{requirementMetadata, "requirementsNotSatisfiedFor"};

Class targetCollection{TANDEM_COVERAGE_CLASS("Test\\Target\\TargetCollection")};
Property collectedTargets{targetCollection, "targets"};
Hook filterTargets{phpunit::testRunner, "removeFilesystemTargetsThatAreNotFirstPartyCode"};
Hook checkTargets{phpunit::testRunner, "performSanityChecks"};

/// Their results depend on their arguments alone, which are names or a test.
Hook pureQuestions[]{

    {coverageMetadata, "coversTargets"},
    {coverageMetadata, "usesTargets"},
    {coverageMetadata, "coversNothingContradictsCoversOrUses"},
    {groupMetadata, "size"},
    {reflectionUtility, "sourceLocationFor"},
    {describedMethodBuilder, "metadataFor"},
};

/// Each returns a collection with some of the elements of its own.
Hook metadataFilters[]{
    {phpunit::metadataCollection, "isAfter"},
    {phpunit::metadataCollection, "isAfterClass"},
    {phpunit::metadataCollection, "isAllowMockObjectsWithoutExpectations"},
    {phpunit::metadataCollection, "isBackupGlobals"},
    {phpunit::metadataCollection, "isBackupStaticProperties"},
    {phpunit::metadataCollection, "isBefore"},
    {phpunit::metadataCollection, "isBeforeClass"},
    {phpunit::metadataCollection, "isCoversNothing"},
    {phpunit::metadataCollection, "isDataProvider"},
    {phpunit::metadataCollection, "isDepends"},
    {phpunit::metadataCollection, "isDoesNotPerformAssertions"},
    {phpunit::metadataCollection, "isExcludeGlobalVariableFromBackup"},
    {phpunit::metadataCollection, "isExcludeStaticPropertyFromBackup"},
    {phpunit::metadataCollection, "isGroup"},
    {phpunit::metadataCollection, "isPostCondition"},
    {phpunit::metadataCollection, "isPreCondition"},
    {phpunit::metadataCollection, "isPreserveGlobalState"},
    {phpunit::metadataCollection, "isRunInSeparateProcess"},
    {phpunit::metadataCollection, "isRunTestsInSeparateProcesses"},
    {phpunit::metadataCollection, "isTestWith"},
    {phpunit::metadataCollection, "isWithEnvironmentVariable"},
    {phpunit::metadataCollection, "isWithoutErrorHandler"},
};

/// The class and method that a call asks about.
struct Subject {
    Value className{""};
    Value method{""};

    static Subject of(const Call& call) {
        const zval* first = call.argument(0);
        if (Z_TYPE_P(first) == IS_OBJECT) {
            return {Z_OBJCE_P(first)->name, phpunit::testMethodName.of(Z_OBJ_P(first))};
        }
        return {first, call.argumentCount() > 1 ? Value(call.argument(1)) : Value("")};
    }

    bool operator==(const Subject& other) const {
        return zend_string_equals(method.string(), other.method.string()) &&
               zend_string_equals(className.string(), other.className.string());
    }
};

template <bool RepeatsFalse>
struct RepeatedAnswer {
    Subject subject;
    Value answer;

    Answer operator()(Call& call) {
        if (Subject asked = Subject::of(call); !(asked == subject)) {
            answer = call.proceed();
            // PHPUnit 12 emits a deprecation each time it finds that a method covers nothing.
            subject = Z_TYPE_P(answer.get()) == IS_FALSE && !RepeatsFalse ? Subject() : std::move(asked);
        }
        return answer;
    }
};

struct RepeatedFilter {
    Value collection;
    Value filtered;

    Answer operator()(Call& call) {
        if (zend_hash_num_elements(Z_ARR_P(phpunit::metadataItems.slot(call.self()))) == 0) {
            return call.self();
        }
        if (collection.isNull() || collection.object() != call.self()) {
            filtered = call.proceed();
            collection = call.self();
        }
        return filtered;
    }
};

/// Whether a requirement is met can change during the run. That a test has none cannot.
struct NoRequirements {
    Subject subject;
    bool hasAny = true;

    Answer operator()(Call& call) {
        if (Subject asked = Subject::of(call); !(asked == subject)) {
            hasAny = false;
            for (const auto item :
                 Items(phpunit::metadataItems.of(phpunit::metadataOf(asked.className, asked.method)))) {
                hasAny = hasAny || view(item.object()->ce->name).starts_with(R"(PHPUnit\Metadata\Requires)");
            }
            subject = std::move(asked);
        }
        return hasAny ? kRunMethod : Answer(Value::noElements());
    }
};

Answer parseBareMethod(Call& call) {
    zend_class_entry* type = zend_lookup_class_ex(Z_STR_P(call.argument(0)), nullptr, ZEND_FETCH_CLASS_NO_AUTOLOAD);
    const zend_function* method = type != nullptr ? findMethod(type, view(Z_STR_P(call.argument(1)))) : nullptr;
    if (method == nullptr || method->type != ZEND_USER_FUNCTION || method->op_array.attributes != nullptr ||
        method->op_array.doc_comment != nullptr) {
        return kRunMethod;
    }
    static const Value none = call.proceed();
    return none;
}

/// Whether the arguments after the test hold no coverage target and no complaint.
bool hasNoTargets(const Call& call) {
    for (std::uint32_t index = 1; index < call.argumentCount(); ++index) {
        const zval* argument = call.argument(index);
        if (Z_TYPE_P(argument) == IS_OBJECT ? Items(collectedTargets.of(Z_OBJ_P(argument))).size() > 0
                                            : Z_TYPE_P(argument) != IS_FALSE) {
            return false;
        }
    }
    return true;
}

void installMetadata(Shortcut& shortcut) {
    for (Hook* hook : {&filterTargets, &checkTargets}) {
        shortcut.handle(*hook, [](Call& call) { return hasNoTargets(call) ? Answer(call.argument(1)) : kRunMethod; });
    }
    for (Hook& question : pureQuestions) {
        shortcut.handle(question, RepeatedAnswer<true>());
    }
    shortcut.handle(wantsCoverage, RepeatedAnswer<false>());
    for (Hook& filter : metadataFilters) {
        shortcut.handle(filter, RepeatedFilter());
    }
    shortcut.handle(checkRequirements, NoRequirements());
    shortcut.handle(parseWithBoth, parseBareMethod);
}

std::vector<Source> metadataSources() {
    std::vector<Source> sources{cachingParser,     parseWithBoth, wantsCoverage,
                                checkRequirements, filterTargets, checkTargets};
    sources.insert(sources.end(), std::begin(pureQuestions), std::end(pureQuestions));
    sources.insert(sources.end(), std::begin(metadataFilters), std::end(metadataFilters));
    return sources;
}

Shortcut metadataShortcut{"metadata", metadataSources(), installMetadata};

}  // namespace
}  // namespace tandem::shortcuts
