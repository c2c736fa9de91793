// PHPUnit asks the same questions about a test's attributes many times, for every method and data set. Attributes never
// change, so this repeats the last answer to each question for as long as its subject stays the same.
#include "ext/phpunit/coverage.h"
#include "ext/phpunit/internals.h"
#include "ext/phpunit/tree.h"
#include "ext/shortcuts/shortcut.h"
#include "ext/shortcuts/subject.h"

namespace tandem::shortcuts {
namespace {

Class coverageMetadata{R"(PHPUnit\Metadata\Api\CodeCoverage)"};
Class groupMetadata{R"(PHPUnit\Metadata\Api\Groups)"};
Class dependencyMetadata{R"(PHPUnit\Metadata\Api\Dependencies)"};
Class requirementMetadata{R"(PHPUnit\Metadata\Api\Requirements)"};
Class testBuilder{R"(PHPUnit\Framework\TestBuilder)"};

Hook parserQuestions[]{{phpunit::cachingParser, "forMethod"}, {phpunit::cachingParser, "forClassAndMethod"}};
Hook listGroups{groupMetadata, "groups"};
Hook wantsCoverage{coverageMetadata, "shouldCodeCoverageBeCollectedFor"};
Hook checkRequirements{requirementMetadata, "requirementsNotSatisfiedFor"};
Hook listDependencies{dependencyMetadata, "dependencies"};
Hook listMetadataErrors{phpunit::suite, "metadataErrorsFor"};
Method findInvalidVersions{requirementMetadata, "invalidVersionRequirementsFor"};
Method findAnnotatedData{phpunit::dataProvider, "dataProvidedByTestWithAnnotation"};
Hook locateMethod{phpunit::reflectionUtility, "sourceLocationFor"};

Class targetCollection{TANDEM_COVERAGE_CLASS("Test\\Target\\TargetCollection")};
Property collectedTargets{targetCollection, "targets"};
Hook filterTargets{phpunit::testRunner, "removeFilesystemTargetsThatAreNotFirstPartyCode"};
Hook checkTargets{phpunit::testRunner, "performSanityChecks"};

/// Their results depend on their subject alone.
Hook pureQuestions[]{
    {coverageMetadata, "coversTargets"},
    {coverageMetadata, "usesTargets"},
    {coverageMetadata, "coversNothingContradictsCoversOrUses"},
    {groupMetadata, "size"},
    {phpunit::testMethodBuilder, "metadataFor"},
    {testBuilder, "backupSettings"},
    {testBuilder, "shouldGlobalStateBePreserved"},
    {testBuilder, "shouldTestMethodBeRunInSeparateProcess"},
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
    {phpunit::metadataCollection, "isRepeat"},
    {phpunit::metadataCollection, "isRetry"},
    {phpunit::metadataCollection, "isRunInSeparateProcess"},
    {phpunit::metadataCollection, "isRunTestsInSeparateProcesses"},
    {phpunit::metadataCollection, "isTestWith"},
    {phpunit::metadataCollection, "isWithEnvironmentVariable"},
    {phpunit::metadataCollection, "isWithoutErrorHandler"},
};

bool always(const Value& /*answer*/) {
    return true;
}
bool ifTrue(const Value& answer) {
    return answer.isTrue();
}
bool ifNull(const Value& answer) {
    return answer.isNull();
}
bool ifEmpty(const Value& answer) {
    return Items(answer).size() == 0;
}

/// Keeps the last answer for each marking, since the methods of a class come in any mixture.
template <bool (*MayRepeat)(const Value&)>
class RepeatedAnswer {
public:
    Answer operator()(Call& call) {
        if (!parserIsPhpunits()) {
            return kRunMethod;
        }
        const Subject& asked = Subject::of(call);
        auto& [subject, answer] = latest_[static_cast<std::size_t>(asked.marking)];
        if (asked == subject) {
            return answer;
        }
        Subject fresh = asked;
        Value freshAnswer = call.proceed();
        if (MayRepeat(freshAnswer)) {
            subject = std::move(fresh);
            answer = freshAnswer;
        }
        return freshAnswer;
    }

private:
    std::array<std::pair<Subject, Value>, 3> latest_;
};

struct RepeatedLocation {
    Value className{""};
    Value method{""};
    Value location;

    Answer operator()(Call& call) {
        if (!zend_is_identical(call.argument(1), method.get()) ||
            !zend_is_identical(call.argument(0), className.get())) {
            *this = {call.argument(0), call.argument(1), call.proceed()};
        }
        return location;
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
        if (!parserIsPhpunits()) {
            return kRunMethod;
        }
        if (Subject::of(call) == subject) {
            return hasAny ? kRunMethod : Answer(Value::noElements());
        }
        Value unmet = call.proceed();
        subject = Subject::of(call);
        hasAny = false;
        const Value metadata = phpunit::metadataOf(call.argument(0), call.argument(1));
        for (const auto item : Items(phpunit::metadataItems.of(metadata))) {
            hasAny = hasAny || view(item.object()->ce->name).starts_with(R"(PHPUnit\Metadata\Requires)");
        }
        return unmet;
    }
};

Answer parseUnmarkedMethod(Call& call) {
    if (!parserIsPhpunits() || Subject::of(call).marking != Marking::Nothing) {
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
        shortcut.handle(question, RepeatedAnswer<always>());
    }
    for (Hook& question : parserQuestions) {
        shortcut.handle(question, [repeated = RepeatedAnswer<always>()](Call& call) mutable {
            // A test may have a parser of its own.
            const bool isRegistered =
                zend_is_identical(Value(call.self()).get(), phpunit::registeredParser.staticSlot());
            return isRegistered ? repeated(call) : kRunMethod;
        });
    }
    shortcut.handle(listGroups, [repeated = RepeatedAnswer<always>()](Call& call) mutable {
        const bool withVirtualGroups = Z_TYPE_P(call.argument(2)) == IS_TRUE;
        return withVirtualGroups ? repeated(call) : kRunMethod;
    });
    // PHPUnit 12 emits a deprecation each time it finds that a method covers nothing.
    shortcut.handle(wantsCoverage, RepeatedAnswer<ifTrue>());
    shortcut.handle(phpunit::callProviders, RepeatedAnswer<ifNull>());
    shortcut.handle(listDependencies, RepeatedAnswer<ifEmpty>());
    shortcut.handle(listMetadataErrors, RepeatedAnswer<ifEmpty>());
    shortcut.handle(locateMethod, RepeatedLocation());
    for (Hook& filter : metadataFilters) {
        shortcut.handle(filter, RepeatedFilter());
    }
    shortcut.handle(checkRequirements, NoRequirements());
    shortcut.handle(phpunit::parseWithBoth, parseUnmarkedMethod);
}

std::vector<Source> metadataSources() {
    std::vector<Source> sources{findInvalidVersions, findAnnotatedData,     wantsCoverage,
                                checkRequirements,   filterTargets,         checkTargets,
                                listGroups,          listDependencies,      listMetadataErrors,
                                locateMethod,        phpunit::callProviders};
    sources.insert(sources.end(), std::begin(pureQuestions), std::end(pureQuestions));
    sources.insert(sources.end(), std::begin(metadataFilters), std::end(metadataFilters));
    return withMarkingSources(std::move(sources));
}

Shortcut metadataShortcut{"metadata", metadataSources(), installMetadata};

}  // namespace
}  // namespace tandem::shortcuts
