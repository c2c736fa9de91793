#include "ext/phpunit/support.h"

#include "ext/phpunit/coverage.h"
#include "ext/phpunit/internals.h"

namespace tandem::phpunit {
namespace {

std::string notAsExpected(const std::string& member) {
    return "PHPUnit " + versionId() + " does not have " + member + " as expected";
}

std::optional<std::string> firstMissingHook(std::initializer_list<Hook*> hooks) {
    for (Hook* hook : hooks) {
        if (!hook->inPlace()) {
            return notAsExpected(hook->label());
        }
    }
    return std::nullopt;
}

template <typename Member>
std::optional<std::string> firstMissingMember(std::initializer_list<Member*> members) {
    for (Member* member : members) {
        if (member->find() == nullptr) {
            return notAsExpected(member->label());
        }
    }
    return std::nullopt;
}

/// Hooks on classes that only some versions have.
std::optional<std::string> missingLaterHook() {
    for (Hook* hook : {&iterativeRun, &persistTestIndex, &setShutdownMessage}) {
        if (hook->owner().find() != nullptr && !hook->inPlace()) {
            return notAsExpected(hook->label());
        }
    }
    return std::nullopt;
}

}  // namespace

std::string versionId() {
    return std::string(callStatic(version.get(), "id").text());
}

std::optional<std::string> obstacleAtStart() {
    if (callFunction("version_compare", versionId(), "10.5-dev", "<").isTrue()) {
        return "PHPUnit " + versionId() + " is older than 10.5";
    }
    return firstMissingHook({&earlyCommands, &listCommands, &openLogFiles, &buildTestSuite});
}

std::optional<std::string> obstacleAfterBootstrap() {
    const bool hasDataSets = testDataSet.find() != nullptr;
    for (const auto& obstacle : {
             firstMissingHook({&applyPhpSettings, &bootstrapExtension, &runnerRun, &filterSuite, &suiteFromClass,
                               &suiteRun, &suiteIsEmpty, &beforeClass, &afterClass, &testRun, &phptRun, &shouldStop,
                               &seal, &dispatch, &emitExecutionAborted, &suiteValueFrom, &startCoverage}),
             missingLaterHook(),
             firstMissingMember({&configuration, &emitter, &emitRunnerWarning}),
             firstMissingMember({&suiteName,
                                 &suiteTests,
                                 &suiteFilter,
                                 &suiteGroupedTests,
                                 &testMethodName,
                                 &testDependencies,
                                 &testValueObject,
                                 hasDataSets ? &dataSetName : &testDataName,
                                 hasDataSets ? &dataSetData : &testData,
                                 &phptFile,
                                 &dependencyClass,
                                 &dependencyMethod,
                                 &metadataItems,
                                 &deferringOfFacade,
                                 &directOfDeferring,
                                 &subscribers,
                                 &tracers,
                                 &testMethodClass,
                                 &testMethodMethod,
                                 &testMethodTestDox,
                                 &testMethodMetadata,
                                 &testMethodData}),
         }) {
        if (obstacle) {
            return obstacle;
        }
    }
    if (!callMethod(configuration.call(), "hasCoverageReport").isTrue()) {
        return std::nullopt;
    }
    const auto member = missingCoverageMember();
    return member ? std::optional(notAsExpected(*member)) : std::nullopt;
}

bool hasOwnParallelOption() {
    const zval* constant = cliBuilder.find() != nullptr
                               ? zend_hash_str_find(&cliBuilder.get()->constants_table, "LONG_OPTIONS", 12)
                               : nullptr;
    if (constant == nullptr) {
        return false;
    }
    for (const auto option : Items(&static_cast<zend_class_constant*>(Z_PTR_P(constant))->value)) {
        if (Value(option.value).text().starts_with("parallel")) {
            return true;
        }
    }
    return false;
}

}  // namespace tandem::phpunit
