<?php

declare(strict_types=1);

namespace Tandem\Tests\Exec;

use PHPUnit\Framework\Attributes\TestWith;

final class SupervisionTest extends ExecCase
{
    public function testWorkersRunAtOnceWithTokensOfTheirOwn(): void
    {
        $units = array_map(static fn (int $i): string => "identify,meet 3,pass $i", [1, 2, 3]);

        $outcome = $this->runUnits('--workers=3 --trace=var/trace.json', ...$units);

        $this->assertExitCode(0, $outcome);
        $this->assertMatchesRegularExpression('/the wall time.*(before it is ready|smaller units)/', $outcome->stderr);
        $this->assertEqualsCanonicalizing([1, 2, 3], array_map(intval(...), $this->project->notes('workers')));
        $this->assertSame([1, 2, 3], $this->project->trace()->slots());
        $this->assertEqualsCanonicalizing($units, $this->project->trace()->names());
        $this->assertNothingLeft($this->project);
    }

    #[TestWith(['kill', 'SIGKILL'])]
    #[TestWith(['exit 0', 'exited'])]
    #[TestWith(['await never', 'timeout'])]
    public function testADeathCostsOneUnitButNotItsFinishedTests(string $death, string $cause): void
    {
        $timeout = $death === 'await never' ? '--timeout=5' : '';

        $outcome = $this->runUnits("--workers=1 $timeout", "pass early,warn last words,$death", 'pass');

        $this->assertExitCode(1, $outcome);
        $this->assertMatchesRegularExpression("/✓ early\n✗ .*\n.*$cause.*\n.*last words\n✓ pass\n/", $outcome->stdout);
        $this->assertStringEndsWith("passed: 2, failed: 0, errors: 1, skipped: 0\n", $outcome->stdout);
    }

    #[TestWith(['pass a,kill-once,pass b', 0, 'passed: 2, failed: 0, errors: 0'])]
    #[TestWith(['pass a,kill', 1, 'passed: 1, failed: 0, errors: 1'])]
    #[TestWith(['fail-once a,kill-once', 1, 'passed: 1, failed: 1, errors: 0'])]
    public function testACrashedUnitIsTriedOnceMore(string $unit, int $exitCode, string $counts): void
    {
        $outcome = $this->runUnits('--workers=1 --retry-crashed', $unit);

        $this->assertExitCode($exitCode, $outcome);
        $this->assertStringContainsString($counts, $outcome->stdout);
        $this->assertCount(2, $this->project->notes('ran'));
    }

    #[TestWith(['<&-'])]
    #[TestWith(['<&- >&- 2>&-'])]
    public function testStandardDescriptorsMayBeClosed(string $redirections): void
    {
        $this->shell .= " $redirections";

        $this->assertExitCode(0, $this->runUnits('--workers=2 --log-junit=logs/junit.xml', 'print hello,pass a'));
        $this->assertSame(['a'], $this->logged('//testcase[not(*)]/@name'));
    }

    public function testWorkersAreRecycled(): void
    {
        $this->assertExitCode(0, $this->runUnits('--workers=1 --recycle=2', ...array_fill(0, 5, 'identify,pass a')));

        $this->assertSame([2, 2, 1], array_values(array_count_values($this->project->notes('workers'))));
    }

    #[TestWith([2])]
    #[TestWith([6])]
    public function testShardsRunEachUnitOnce(int $shards): void
    {
        $units = ['pass a', 'pass b', 'pass c', 'pass a', 'pass d'];
        $reported = 0;
        foreach (range(1, $shards) as $shard) {
            $outcome = $this->runUnits("--workers=2 --shard=$shard/$shards", ...$units);
            $this->assertExitCode(0, $outcome);
            $this->assertLessThan(5, $outcome->testCount());
            $reported += $outcome->testCount();
        }

        $this->assertSame(5, $reported);
        $this->assertEqualsCanonicalizing($units, $this->project->notes('ran'));
    }

    public function testTimingsAreWrittenByAWholeRunAndLeftAloneByAShard(): void
    {
        $this->assertExitCode(0, $this->runUnits('--workers=2 --timings=timings.json', 'pass a', 'pass b'));
        $timings = $this->project->read('timings.json');
        $this->assertStringContainsString('pass b', $timings);

        $this->assertExitCode(0, $this->runUnits('--timings=timings.json --shard=1/2', 'pass a', 'pass b'));
        $this->assertSame($timings, $this->project->read('timings.json'));
    }

    public function testAHangUpUnderNohupEndsNothing(): void
    {
        $this->shell = 'exec nohup "$@"';
        $process = $this->startUnits('--workers=1', 'await release,pass a', 'pass b');
        $this->project->await('ran');
        $process->signal(SIGHUP);
        $this->project->write('var/release', "yes\n");

        $this->assertExitCode(0, $process->wait());
    }

    #[TestWith([SIGINT, 130])]
    #[TestWith([SIGHUP, 2])]
    #[TestWith([SIGTERM, 2])]
    public function testAnInterruptedRunIsRedAndKeepsWhatFinished(int $signal, int $exitCode): void
    {
        $process = $this->startUnits('--workers=1 --log-junit=logs/junit.xml', 'pass', 'await never', 'skip');
        $this->project->await('ran', 2);
        $process->signal($signal);

        $this->assertExitCode($exitCode, $process->wait());
        $this->assertSame(['pass'], $this->logged('//testcase[not(*)]/@name'));
        $this->assertCount(1, $this->logged('//error'));
        $this->assertNothingLeft($this->project);
    }
}
