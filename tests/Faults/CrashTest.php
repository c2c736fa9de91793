<?php

declare(strict_types=1);

namespace Tandem\Tests\Faults;

use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\Attributes\Group;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Outcome;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Source;
use Tandem\Tests\Support\Version;

/** A worker's death costs one test, which is named with the cause. */
final class CrashTest extends EndToEnd
{
    private const TESTS = [
        'ACrashingTest::testFirst',
        'ACrashingTest::testSecond',
        'ACrashingTest::testThird',
        'ACrashingTest::testFed with data set #0',
        'ACrashingTest::testFed with data set #1',
        'ACrashingTest::testFed with data set #2',
        'BBystanderTest::testPasses',
    ];

    public static function deaths(): iterable
    {
        return self::onVersions([
            'SIGSEGV' => ['SIGSEGV', 'was killed by signal 11 (SIGSEGV)', ''],
            'SIGKILL' => ['SIGKILL', 'was killed by signal 9 (SIGKILL)', ''],
            'exit(0)' => ['exit 0', 'exited with status 0', ''],
            'exit(3)' => ['exit 3', 'exited with status 3', ''],
            'a fatal error' => ['fatal', 'exited with status 255', 'declare class Probe'],
            'memory_limit' => ['memory', 'exited with status 255', 'Allowed memory size of 67108864 bytes exhausted'],
        ]);
    }

    #[DataProvider('deaths')]
    public function testTheTestInFlightIsOneError(Version $version, string $death, string $cause, string $words): void
    {
        $project = $this->project($version, 'crash');
        $outcome = $project->run(self::call(['DEATH' => $death]));

        $this->assertCrashed($project, $outcome, [self::TESTS[1]]);
        $this->assertStringContainsString("The worker process $cause", $project->junit()->errors[self::TESTS[1]]);
        $this->assertStringContainsString($words, $project->junit()->errors[self::TESTS[1]]);
        $this->assertStringContainsString('Tests: 7, Assertions: 6, Errors: 1.', $outcome->stdout);
        $this->assertCount(1, array_unique($project->notes('tokens')));
        $this->assertCount(2, array_unique($project->notes('processes')));
    }

    public static function placesInATest(): iterable
    {
        return self::onVersions([
            'setUp' => ['setUp', [self::TESTS[1]]],
            'tearDown' => ['tearDown', [self::TESTS[1]]],
            'a data set' => ['data set', [self::TESTS[4]]],
            'every data set' => ['every data set', array_slice(self::TESTS, 3, 3)],
        ]);
    }

    #[DataProvider('placesInATest')]
    #[Group('sanitize')]
    public function testLogsStayWellFormed(Version $version, string $place, array $crashed): void
    {
        $project = $this->project($version, 'crash');
        $logs = ['--testdox', '--log-teamcity=logs/teamcity.txt', '--log-events-text=logs/events.txt'];
        $outcome = $project->run(self::call(['DIE_IN' => $place], ...$logs));

        $this->assertCrashed($project, $outcome, $crashed);
        $count = static fn (string $word): int => substr_count($project->read('logs/teamcity.txt'), "[$word ");
        $this->assertSame([7, 7, count($crashed)], array_map($count, ['testStarted', 'testFinished', 'testFailed']));
        $this->assertSame([5, 5], array_map($count, ['testSuiteStarted', 'testSuiteFinished']));
        $this->assertSame(count($crashed), substr_count($outcome->stdout, '✘'));
    }

    public static function placesOutsideATest(): iterable
    {
        return self::onVersions([
            'before the class' => ['setUpBeforeClass', 1],
            'after the class' => ['tearDownAfterClass', 7],
            'a provider' => ['provider', 1],
        ]);
    }

    #[DataProvider('placesOutsideATest')]
    public function testACrashOutsideATestIsReportedOnce(Version $version, string $place, int $passed): void
    {
        $project = $this->project($version, 'crash');
        $outcome = $project->run(self::call(['DIE_IN' => $place, 'DEATH' => 'exit 0'])->untraced());
        $said = $outcome->stdout . $outcome->stderr;

        $this->assertFailed($outcome);
        $this->assertSame(1, substr_count($said, 'exited with status 0'), (string) $outcome);
        $this->assertStringContainsString('ACrashingTest', $said);
        $this->assertStringContainsString("Assertions: $passed,", $said);
        $this->assertSame(self::TESTS, array_values(array_intersect($project->junit()->tests, self::TESTS)));
        // PHPUnit's JUnit logger leaves out every error of an after-class method.
        $this->assertCount($place === 'tearDownAfterClass' ? 0 : 1, $project->junit()->errors);
        $this->assertLessThanOrEqual($place === 'provider' ? 2 : 1, count($project->notes('deaths')));
        $this->assertNothingLeft($project);
    }

    public static function placesOutsideAUnit(): iterable
    {
        return self::onVersions([
            'killed in the bootstrap' => ['bootstrap', 'SIGKILL', 'SIGKILL'],
            'exit(0) in the bootstrap' => ['bootstrap', 'exit 0', 'exited with status 0'],
            'a fatal error in the bootstrap' => ['bootstrap', 'fatal', 'declare class Probe'],
            'killed after the last test' => ['shutdown', 'SIGKILL', 'SIGKILL'],
        ]);
    }

    #[DataProvider('placesOutsideAUnit')]
    public function testACrashOutsideAUnitFailsTheRun(
        Version $version,
        string $place,
        string $death,
        string $shows,
    ): void {
        $project = $this->project($version, 'crash');
        $outcome = $project->run(self::call(['DIE_IN' => $place, 'DEATH' => $death]));

        $this->assertFailed($outcome);
        $this->assertStringContainsString($shows, $outcome->stdout . $outcome->stderr);
        $this->assertLessThanOrEqual(4, count($project->notes('deaths')));
        $this->assertNothingLeft($project);
    }

    #[DataProvider('versions')]
    public function testADeathWhileCollectingCoverageFailsTheRun(Version $version): void
    {
        $project = $this->project($version, 'coverage');
        $project->ownVendor();
        $driver = 'vendor/phpunit/php-code-coverage/src/Driver/PcovDriver.php';
        $death = '$0 \Probe::inWorker() && !\Probe::count("deaths") && \Probe::die();';
        $project->write($driver, preg_replace('/function stop\(\)[^{]*\{/', $death, $project->read($driver)));
        $call = self::call(
            [],
            '--coverage-clover=logs/clover.xml',
            'tests/APriceTest.php',
        )->php('-d', $version->pcov());

        $this->assertExitCode(2, $project->run($call));
        $this->assertCount(4, $project->junit()->tests);
        $this->assertSame(['APriceTest::testGross with data set #0'], array_keys($project->junit()->errors));
        $this->assertStringContainsString('<line num=', $project->read('logs/clover.xml'));
    }

    #[DataProvider('versions')]
    public function testARetryThatPassesIsStillMentioned(Version $version): void
    {
        $twins = $this->twins($version, 'crash');
        $call = self::call(['DEATHS' => '1'])->tandem('--parallel-retry-crashed')->untraced();
        $comparison = $twins->compare($call);

        $this->assertSameReport($comparison, 'OK (7 tests');
        $this->assertMatchesRegularExpression(
            '/ACrashingTest.*SIGKILL|SIGKILL.*ACrashingTest/',
            $comparison->parallel->messages(),
        );
    }

    public function testThereIsOnlyOneRetry(): void
    {
        $project = $this->project(Version::usual(), 'crash');
        $outcome = $project->run(self::call([])->tandem('--parallel-retry-crashed'));

        $this->assertCrashed($project, $outcome, [self::TESTS[1]]);
        $this->assertCount(2, $project->notes('deaths'));
    }

    #[DataProvider('versions')]
    public function testACrashStopsARunThatStopsOnErrors(Version $version): void
    {
        $project = $this->project($version, 'crash');

        $this->assertExitCode(2, $project->run(self::call([], '--stop-on-error')));
        $this->assertSame(array_slice(self::TESTS, 0, 2), $project->junit()->tests);
    }

    #[DataProvider('versions')]
    public function testNoTestRunsWithoutWhatItDependsOn(Version $version): void
    {
        $project = $this->project($version, 'crash-depends');
        $outcome = $project->run(self::call([]));

        $this->assertExitCode(2, $outcome);
        $this->assertSame(4, $outcome->testCount(), (string) $outcome);
        $this->assertSame([], $project->notes('wrongly ran'));
    }

    public function testThePoolStaysAtFullSize(): void
    {
        $project = $this->project(Version::usual());
        Source::add($project, 'ATest', 'Probe::die()');
        Source::add($project, 'BTest', 'Probe::die()');
        Source::add($project, 'CTest', 'Probe::meet("both")');
        Source::add($project, 'DTest', 'Probe::meet("both")');

        $this->assertExitCode(2, $project->run(self::call([])));
        $this->assertSame(['ATest::testIt', 'BTest::testIt'], array_keys($project->junit()->errors));
        $this->assertEqualsCanonicalizing(['1', '2'], $project->notes('both'));
    }

    private static function call(array $environment, string ...$arguments): Call
    {
        return Call::with('--log-junit=logs/junit.xml', ...$arguments)->env($environment);
    }

    private function assertCrashed(Project $project, Outcome $outcome, array $crashed): void
    {
        $this->assertExitCode(2, $outcome);
        $this->assertSame(self::TESTS, $project->junit()->tests, (string) $outcome);
        $this->assertSame($crashed, array_keys($project->junit()->errors), (string) $outcome);
        $this->assertNothingLeft($project);
    }
}
