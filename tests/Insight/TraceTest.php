<?php

declare(strict_types=1);

namespace Tandem\Tests\Insight;

use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Source;
use Tandem\Tests\Support\Trace;
use Tandem\Tests\Support\Version;

/** The timeline for Perfetto, and the summary that comes with it. */
final class TraceTest extends EndToEnd
{
    public function testEachWorkerAndTheParentHaveALane(): void
    {
        $project = $this->project(Version::usual(), 'passing');
        Source::add($project, 'DSlowTest', 'Probe::meet("both"); usleep(1100000)');
        Source::add($project, 'ECrashingTest', 'Probe::meet("both"); Probe::die()');
        $outcome = $project->run(Call::with('--parallel-trace=var/my trace.json')->untraced());
        $trace = Trace::read($project->path('var/my trace.json'));

        $this->assertExitCode(2, $outcome);
        $this->assertEqualsCanonicalizing(['ATest', 'BTest', 'CTest', 'DSlowTest', 'ECrashingTest'], $trace->names());
        $this->assertSame([1, 2], $trace->slots());
        $this->assertSame(2, $trace->parts('ATest')[0]['args']['tests']);
        $this->assertGreaterThanOrEqual(1100000, $trace->parts('DSlowTest')[0]['dur']);
        foreach (['/parent/i', '/worker 2/i', '/start/i', '/testIt/', '/SIGKILL/'] as $pattern) {
            $this->assertMatchesRegularExpression($pattern, json_encode($trace->events));
        }
        $this->assertWellFormed($trace);
    }

    public function testNamesTheClassThatSetTheWallTime(): void
    {
        $project = $this->project(Version::usual(), 'passing');
        $methods = ['testOne' => 'Probe::after("ran", 3)', 'testTwo' => 'Probe::outlast()'];
        $project->write('tests/LongTest.php', Source::testClass('LongTest', $methods));
        $messages = $project->run(Call::with()->beginningNow())->messages();

        $this->assertMatchesRegularExpression('/\d+%/', $messages);
        $this->assertMatchesRegularExpression('/LongTest.*(--parallel-unit=method|Splittable)/s', $messages);
    }

    public function testNamesTheLockThatSetTheWallTime(): void
    {
        $project = $this->project(Version::usual());
        $lock = '#[Tandem\Lock("the \"queue\" \xff")]';
        Source::add($project, 'ATest', 'Probe::meet("both"); Probe::outlast()', $lock);
        Source::add($project, 'BTest', 'Probe::outlast()', $lock);
        Source::add($project, 'CTest', '', $lock);
        // This shows that the second worker is up, and then leaves it to wait for the lock.
        Source::add($project, 'FreeTest', 'Probe::meet("both")');

        $messages = $project->run(Call::with()->beginningNow())->messages();

        $this->assertStringContainsString('queue', $messages);
        $this->assertStringContainsString('queue', json_encode($project->trace()->events));
        $this->assertWellFormed($project->trace());
    }

    /** Perfetto drops spans that overlap on one lane without nesting. */
    private function assertWellFormed(Trace $trace): void
    {
        $spans = array_filter($trace->events, static fn (array $event): bool => $event['ph'] === 'X');
        foreach ($spans as $span) {
            $this->assertGreaterThanOrEqual(0, min($span['ts'], $span['dur']));
            $end = $span['ts'] + $span['dur'];
            $straddling = array_filter($spans, static fn (array $other): bool => $other['tid'] === $span['tid']
                && $other['pid'] === $span['pid']
                && $span['ts'] < $other['ts'] && $other['ts'] < $end && $end < $other['ts'] + $other['dur']);
            $this->assertSame([], $straddling, json_encode($span));
        }
    }
}
