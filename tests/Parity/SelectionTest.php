<?php

declare(strict_types=1);

namespace Tandem\Tests\Parity;

use PHPUnit\Framework\Attributes\DataProvider;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Version;

/** The right tests, once each, in the right order. */
final class SelectionTest extends EndToEnd
{
    public static function selections(): iterable
    {
        yield from self::onVersions([
            'odd keys and similar names' => [[], 'Tests: 31,'],
            'one numbered data set' => [['--filter=testNumbered#1'], 'OK (1 test,'],
            'one named data set' => [['--filter=testNamed@a b'], 'OK (1 test,'],
            'a method that is the prefix of another' => [['--filter=/::testA$/'], 'OK (1 test,'],
            'a group that leaves classes empty' => [['--group=fast'], 'Tests: 3,'],
            'the same on 8 workers' => [['--group=fast'], 'Tests: 3,', 8],
            'an excluded group' => [['--exclude-group=keys'], 'Tests: 8,'],
            'one named suite' => [['--testsuite=feature'], 'Tests: 5,'],
            'two paths' => [['tests/feature', 'tests/unit/PrefixTest.php'], 'Tests: 8,'],
            'reverse order' => [['--order-by=reverse'], 'Tests: 31,'],
            'random order' => [['--order-by=random', '--random-order-seed=42'], 'Random Seed:'],
            'random order of a group' => [['--order-by=random', '--random-order-seed=7', '--group=keys'], 'OK (23'],
        ]);
        yield from self::onVersions(['an excluding filter' => [['--exclude-filter=Keys'], 'Tests: 8,']], Version::V11);
    }

    #[DataProvider('selections')]
    public function testSelection(Version $version, array $arguments, string $shows, int $workers = 2): void
    {
        $call = Call::with('--log-junit=logs/junit.xml', ...$arguments)->workers($workers);
        $comparison = $this->assertParity($this->twins($version, 'selection'), $call, $shows);

        $this->assertSame($comparison->sequential->testCount(), $comparison->trace->tests());
    }

    #[DataProvider('versions')]
    public function testDefectsComeFirstOnASecondRun(Version $version): void
    {
        $twins = $this->twins($version, 'selection');
        $this->assertParity($twins, Call::with());
        $this->assertSame(self::history($twins->sequential), self::history($twins->parallel));
        $this->assertNotSame([], self::history($twins->parallel)['defects']);

        // PHPUnit breaks ties by duration, which no two runs share.
        foreach (glob($twins->sequential->path('.cache/test-*')) as $file) {
            copy($file, $twins->parallel->path('.cache/' . basename($file)));
        }
        $this->assertParity($twins, Call::with('--order-by=defects', '--log-junit=logs/junit.xml'), 'Tests: 31,');
        $this->assertSame(self::history($twins->sequential), self::history($twins->parallel));
    }

    #[DataProvider('versions')]
    public function testThePrintedSeedRepeatsARandomOrder(Version $version): void
    {
        $twins = $this->twins($version, 'selection');
        $parallel = $twins->parallel->run(Call::with('--order-by=random', '--log-junit=logs/junit.xml'));
        $this->assertSame(1, preg_match('/Random Seed: +(\d+)/', $parallel->stdout, $seed));
        $call = Call::with('--order-by=random', "--random-order-seed=$seed[1]", '--log-junit=logs/junit.xml');
        $twins->sequential->startSequential($call)->wait();

        $this->assertExitCode(1, $parallel);
        $this->assertSame($twins->sequential->junit()->tests, $twins->parallel->junit()->tests);
    }

    public static function repetitions(): iterable
    {
        return self::onVersions([
            'by attribute' => [[], 'testRetried'],
            '--repeat' => [['--repeat=3'], 'testFailsInTheSecondRound'],
            '--retry' => [['--retry=3'], 'testPassesAtTheSecondAttempt'],
            '--retry and a stop' => [['--retry=2', '--stop-on-failure'], 'testFed'],
        ], Version::V13);
    }

    #[DataProvider('repetitions')]
    public function testRepetition(Version $version, array $arguments, string $shows): void
    {
        $twins = $this->twins($version, 'flaky');
        $call = Call::with('--log-junit=logs/junit.xml', '--log-events-text=logs/events.txt', ...$arguments);

        $this->assertParity($twins, $call, $shows, inWorkers: 3);
    }

    /** PHPUnit's result cache, with the names of the timed tests in place of their times. */
    private static function history(Project $project): array
    {
        $history = json_decode(file_get_contents(glob($project->path('.cache/test-r*'))[0]), true);

        return ['times' => array_keys($history['times'])] + $history;
    }
}
