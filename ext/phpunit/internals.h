// The parts of PHPUnit that parent and workers rely on. Coverage, telemetry and shortcuts name their own.
#pragma once

#include "ext/engine/hook.h"

namespace tandem::phpunit {

// Start-up.
inline Class version{R"(PHPUnit\Runner\Version)"};
inline Class legacyCommand{R"(PHPUnit\TextUI\Command)"};
inline Hook legacyCommandRun{legacyCommand, "run"};
inline Class application{R"(PHPUnit\TextUI\Application)"};
inline Hook applicationRun{application, "run"};
inline Hook earlyCommands{application, "executeCommandsThatOnlyRequireCliConfiguration"};
inline Hook listCommands{
    application, "executeCommandsThatRequireTheTestSuite|executeCommandsThatRequireCliConfigurationAndTestSuite"};
inline Hook openLogFiles{application, "registerLogfileWriters"};
inline Hook buildTestSuite{application, "buildTestSuite"};
inline Class cliBuilder{R"(PHPUnit\TextUI\CliArguments\Builder)"};
inline Class help{R"(PHPUnit\TextUI\Help)"};
inline Hook generateHelp{help, "generate"};
inline Class phpHandler{R"(PHPUnit\TextUI\Configuration\PhpHandler)"};
inline Hook applyPhpSettings{phpHandler, "handle"};
inline Class registry{R"(PHPUnit\TextUI\Configuration\Registry)"};
inline Method configuration{registry, "get"};
inline Class extensionBootstrapper{R"(PHPUnit\Runner\Extension\ExtensionBootstrapper)"};
inline Hook bootstrapExtension{extensionBootstrapper, "bootstrap"};
inline Class runner{R"(PHPUnit\TextUI\TestRunner)"};
inline Hook runnerRun{runner, "run"};
inline Class filterProcessor{R"(PHPUnit\TextUI\TestSuiteFilterProcessor)"};
inline Hook filterSuite{filterProcessor, "process"};
inline Class resultCache{
    R"(PHPUnit\Runner\TestRunHistory\DefaultTestRunHistory|PHPUnit\Runner\ResultCache\DefaultResultCache)"};
inline Hook loadResultCache{resultCache, "load"};
inline Class testFileSkipper{R"(PHPUnit\Runner\TestIndex\DefaultTestFileSkipper)"};
inline Hook persistTestIndex{testFileSkipper, "persist"};
inline Class sorter{R"(PHPUnit\Runner\TestSuiteSorter)"};
inline Hook sortSuite{sorter, "reorderTestsInSuite|apply"};

// Suites and tests.
inline Class suite{R"(PHPUnit\Framework\TestSuite)"};
inline Property suiteName{suite, "name"};
inline Property suiteTests{suite, "tests"};
inline Property suiteFilter{suite, "iteratorFilter"};
inline Property suiteEmitter{suite, "emitter"};
inline Property suiteGroupedTests{suite, "groupedTests|groups"};
inline Hook suiteFromClass{suite, "fromClassReflector"};
inline Hook suiteRun{suite, "run"};
inline Hook suiteIsEmpty{suite, "isEmpty"};
inline Hook beforeClass{suite, "invokeMethodsBeforeFirstTest"};
inline Hook afterClass{suite, "invokeMethodsAfterLastTest"};
inline Class providerSuite{R"(PHPUnit\Framework\DataProviderTestSuite)"};
inline Class iterativeSuite{R"(PHPUnit\Framework\IterativeTestSuite)"};
inline Hook iterativeRun{iterativeSuite, "runTests"};
inline Class iterativePhpt{R"(PHPUnit\Framework\PhptIterativeTestSuite)"};
inline Class testCase{R"(PHPUnit\Framework\TestCase)"};
inline Property testMethodName{testCase, "methodName|name"};
inline Property testDependencies{testCase, "dependencies"};
inline Property testValueObject{testCase, "testValueObjectForEvents"};
inline Property testData{testCase, "data"};
inline Property testDataName{testCase, "dataName"};
inline Property testDataSet{testCase, "dataSet"};
inline Hook testRun{testCase, "run"};
inline Method describeTest{testCase, "valueObjectForEvents"};
inline Class dataSet{R"(PHPUnit\Framework\TestCase\DataSet)"};
inline Property dataSetName{dataSet, "name"};
inline Property dataSetData{dataSet, "data"};
inline Class phpt{R"(PHPUnit\Runner\Phpt\TestCase|PHPUnit\Runner\PhptTestCase)"};
inline Property phptFile{phpt, "filename"};
inline Hook phptRun{phpt, "run"};
inline Class dependency{R"(PHPUnit\Framework\ExecutionOrderDependency)"};
inline Property dependencyClass{dependency, "className"};
inline Property dependencyMethod{dependency, "methodName"};
inline Class suiteLoader{R"(PHPUnit\Runner\TestSuiteLoader)"};
inline Class reflectionUtility{R"(PHPUnit\Util\Reflection)"};

// Metadata.
inline Class dataProvider{R"(PHPUnit\Metadata\Api\DataProvider)"};
inline Hook callProviders{dataProvider, "providedData"};
/// Only the versions that read doc comments have it.
inline Class parserChain{R"(PHPUnit\Metadata\Parser\ParserChain)"};
inline Hook parseWithBoth{parserChain, "forMethod"};
inline Class cachingParser{R"(PHPUnit\Metadata\Parser\CachingParser)"};
inline Class hookMethods{R"(PHPUnit\Metadata\Api\HookMethods)"};
inline Class metadataRegistry{R"(PHPUnit\Metadata\Parser\Registry)"};
inline Method currentParser{metadataRegistry, "parser"};
inline Property registeredParser{metadataRegistry, "instance"};
inline Class metadataCollection{R"(PHPUnit\Metadata\MetadataCollection)"};
inline Property metadataItems{metadataCollection, "metadata"};

// Running.
inline Class testRunner{R"(PHPUnit\Framework\TestRunner\TestRunner|PHPUnit\Framework\TestRunner)"};
inline Class results{R"(PHPUnit\TestRunner\TestResult\Facade)"};
inline Hook shouldStop{results, "shouldStop"};
inline Property interrupted{results, "interrupted"};
inline Class errorHandler{R"(PHPUnit\Runner\ErrorHandler)"};
inline Method startLoadingErrors{errorHandler, "registerForNonTestCaseContext|registerDeprecationHandler"};
inline Method stopLoadingErrors{errorHandler, "restoreForNonTestCaseContext|restoreDeprecationHandler"};
inline Class shutdownHandler{R"(PHPUnit\Runner\ShutdownHandler)"};
inline Hook setShutdownMessage{shutdownHandler, "setMessage"};

// The summary.
inline Class testResult{R"(PHPUnit\TestRunner\TestResult\TestResult)"};
inline Hook hasErroredTests{testResult, "hasTestErroredEvents"};
inline Class summaryPrinter{R"(PHPUnit\TextUI\Output\SummaryPrinter)"};
inline Hook printSummary{summaryPrinter, "print"};
inline Class compactPrinter{R"(PHPUnit\TextUI\Output\Compact\ResultPrinter)"};
inline Hook printCompactSummary{compactPrinter, "printSummaryLine"};

// Events.
inline Class event{R"(PHPUnit\Event\Event)"};
inline Class facade{R"(PHPUnit\Event\Facade)"};
inline Method emitter{facade, "emitter"};
inline Hook seal{facade, "seal"};
inline Property deferringOfFacade{facade, "deferringDispatcher"};
inline Class deferringDispatcher{R"(PHPUnit\Event\DeferringDispatcher)"};
inline Property directOfDeferring{deferringDispatcher, "dispatcher"};
inline Class directDispatcher{R"(PHPUnit\Event\DirectDispatcher)"};
inline Property subscribers{directDispatcher, "subscribers"};
inline Property tracers{directDispatcher, "tracers"};
inline Hook dispatch{directDispatcher, "dispatch"};
inline Class typeMap{R"(PHPUnit\Event\TypeMap)"};
inline Class dispatchingEmitter{R"(PHPUnit\Event\DispatchingEmitter)"};
inline Property exportsObjects{dispatchingEmitter, "exportObjects"};
inline Hook emitExecutionAborted{dispatchingEmitter, "testRunnerExecutionAborted"};
inline Method emitRunnerWarning{dispatchingEmitter, "testRunnerTriggeredPhpunitWarning|testRunnerTriggeredWarning"};

inline Method emitAfterClassErrored{dispatchingEmitter, "afterLastTestMethodErrored|testAfterLastTestMethodErrored"};

// The values in events.
inline Class testMethod{R"(PHPUnit\Event\Code\TestMethod)"};
inline Property testMethodClass{testMethod, "className"};
inline Property testMethodMethod{testMethod, "methodName"};
inline Property testMethodTestDox{testMethod, "testDox"};
inline Property testMethodMetadata{testMethod, "metadata"};
inline Property testMethodData{testMethod, "testData"};

inline Class testMethodBuilder{R"(PHPUnit\Event\Code\TestMethodBuilder)"};
inline Class testDoxBuilder{R"(PHPUnit\Event\Code\TestDoxBuilder)"};
inline Hook buildTestDox{testDoxBuilder, "fromTestCase"};
inline Class classSuiteValue{R"(PHPUnit\Event\TestSuite\TestSuiteForTestClass)"};
inline Class suiteValueBuilder{R"(PHPUnit\Event\TestSuite\TestSuiteBuilder)"};
inline Hook suiteValueFrom{suiteValueBuilder, "from"};
inline Class throwable{R"(PHPUnit\Event\Code\Throwable)"};
inline Class classMethod{R"(PHPUnit\Event\Code\ClassMethod)"};

}  // namespace tandem::phpunit
