<?php

declare(strict_types=1);

namespace Tandem\Bench\Target;

use Tandem\Bench\Measure\TracedRun;
use Tandem\Bench\Project;
use Tandem\Bench\Runner;
use Tandem\Bench\Synthetic\Suite;

/** Rows that compare a schedule with the best possible one. */
final class Balance
{
    public function __construct(private readonly Workbench $bench)
    {
    }

    /** @return iterable<Row> */
    public function waiting(): iterable
    {
        $project = new Project($this->bench->generate(Suite::Waiting));
        $wall = $this->bench->compare($project, [Runner::Tandem], Suite::WAITING_WORKERS)->of(Runner::Tandem)->wall;

        yield self::row('Uneven classes that wait, 32 workers, timings known', $wall, Suite::WAITING_SECONDS, 10);
    }

    /**
     * A first pass and its merge give the timings. The second is judged by each shard's time in tests, since start-up
     * is the same for every partition.
     *
     * @return iterable<Row>
     */
    public function shards(): iterable
    {
        $directory = $this->bench->generate(Suite::Uneven);
        $timings = '--parallel-timings=.phpunit.cache/shared-timings.json';
        $recording = static fn (int $shard): string => ".phpunit.cache/shard-$shard.tandem";
        $work = function (int $shard) use ($directory, $timings, $recording): float {
            $project = new Project($directory, tandemArguments: [
                "--parallel-shard=$shard/" . Suite::SHARDS,
                "--parallel-record={$recording($shard)}",
                $timings,
            ]);

            return (new TracedRun($this->bench->toolchain->invocation(Runner::Tandem, $project, 2)))->work;
        };
        $shards = range(1, Suite::SHARDS);

        mkdir("$directory/.phpunit.cache");
        array_map($work, $shards);
        $merge = ['merge', ...array_map($recording, $shards), '--', $timings];
        $this->bench->toolchain->tandem($merge, new Project($directory))->mustRun();
        $seconds = array_map($work, $shards);

        yield self::row('Slowest of 8 shards, fresh timings', max($seconds), array_sum($seconds) / Suite::SHARDS, 5);
    }

    private static function row(string $subject, float $seconds, float $best, int $percent): Row
    {
        $excess = 100 * ($seconds / $best - 1);

        return new Row(
            $subject,
            "within $percent% of the best possible",
            sprintf('%+.1f%%', $excess),
            $excess <= $percent,
            sprintf('Tandem %.2f s, best possible %.2f s', $seconds, $best),
        );
    }
}
