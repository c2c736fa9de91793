<?php

declare(strict_types=1);

namespace Tandem\Bench\Measure;

/** A run of Tandem whose trace proves that workers ran its tests. */
final class TracedRun
{
    public readonly Run $run;

    /** Seconds that workers spent on tests, added up. */
    public readonly float $work;

    public function __construct(Invocation $invocation)
    {
        $file = new TemporaryFile();
        $this->run = $invocation->run(['TANDEM_TRACE' => $file->path]);
        /** @var ?array{traceEvents: list<array{cat?: string, dur: float, args: array{tests: int}}>} $trace */
        $trace = json_decode($file->read(), true);
        [$tests, $microseconds] = [0, 0];
        foreach ($trace['traceEvents'] ?? [] as $event) {
            if (($event['cat'] ?? '') === 'part') {
                $tests += $event['args']['tests'];
                $microseconds += $event['dur'];
            }
        }
        $this->work = $microseconds / 1e6;

        // A class hook that throws or skips counts tests that never start.
        $counts = $this->run->counts();
        if ($tests < max(1, $counts['Tests'] - $counts['Skipped'] - $counts['Errors'])) {
            throw new \RuntimeException("Workers ran $tests of {$counts['Tests']} tests:\n" . $this->run->lastWords());
        }
    }
}
