<?php

declare(strict_types=1);

namespace Tandem\Tests\Parity;

use PHPUnit\Framework\Attributes\DataProvider;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Version;

/** Data providers run in every process, and their data never travels. */
final class ProviderTest extends EndToEnd
{
    #[DataProvider('versions')]
    public function testBrokenProvidersAreReportedOnce(Version $version): void
    {
        $call = Call::with('--display-all-issues', '--log-events-text=logs/events.txt')->workers(3);

        $this->assertParity($this->twins($version, 'providers-broken'), $call, 'the provider threw', inWorkers: 3);
    }

    #[DataProvider('versions')]
    public function testLiveValuesAndRandomNames(Version $version): void
    {
        $this->assertParity($this->twins($version, 'providers-live'), Call::with(), 'OK (13 tests');
    }

    #[DataProvider('versions')]
    public function testUnusedCopiesOfDataAreDestroyedInSilence(Version $version): void
    {
        $this->assertParity($this->twins($version, 'providers-destructor', 'passing'), Call::with(), 'OK (6 tests');
    }

    public static function counts(): iterable
    {
        return self::onVersions(['fewer' => ['2'], 'more' => ['4']]);
    }

    #[DataProvider('counts')]
    public function testAnotherCountInAWorkerFailsTheRun(Version $version, string $sets): void
    {
        $outcome = $this->project($version, 'providers-count')->run(
            Call::with()->untraced()->env(['SETS_IN_WORKER' => $sets]),
        );

        $this->assertFailed($outcome);
        $this->assertMatchesRegularExpression('/CountTest::(testS|s)hifting/', $outcome->stdout . $outcome->stderr);
    }

    #[DataProvider('versions')]
    public function testAProviderThatThrowsOnlyInAWorkerFailsTheRunAndSaysWhy(Version $version): void
    {
        $outcome = $this->project($version, 'providers-worker')->run(Call::with());

        $this->assertExitCode(2, $outcome);
        $this->assertStringContainsString('DatabaseTest::testRow', $outcome->stdout);
        $this->assertSame(1, substr_count($outcome->stdout, 'this worker has no database'), "$outcome");
    }

    #[DataProvider('versions')]
    public function testDataInCyclesIsCollectedInWorkersAndSilentInTheParent(Version $version): void
    {
        $this->assertParity($this->twins($version, 'cyclic-data'), Call::with(), 'OK (31 tests');
    }

    #[DataProvider('versions')]
    public function testEachShuffledDataSetOfASplitClassRunsOnce(Version $version): void
    {
        $project = $this->project($version, 'shuffled');
        $this->assertExitCode(0, $project->run(Call::with()->workers(2)->tandem('--parallel-unit=method')));

        $this->assertEqualsCanonicalizing(array_map(strval(...), [0, 0, ...range(1, 10)]), $project->notes('ran'));
    }
}
