<?php

declare(strict_types=1);

namespace Tandem\Bench\Measure;

use Tandem\Bench\Project;
use Tandem\Bench\Runner;
use Tandem\Bench\Toolchain;

/**
 * Times several runners on one project, in turn. An untimed round comes first: it fills the caches and traces Tandem's
 * workers. Every run must agree with the first runner's first. With no timed round, the figures are the first
 * round's.
 */
final class Comparison
{
    /** @var array<string, non-empty-list<Run>> */
    private array $runs = [];
    private ?Run $reference = null;

    /** @param list<Runner> $runners */
    public function __construct(
        Toolchain $toolchain,
        Project $project,
        public readonly array $runners,
        int $workers,
        int $rounds,
    ) {
        foreach ($runners as $runner) {
            $invocation = $toolchain->invocation($runner, $project, $workers);
            $run = $runner->usesTandemWorkers() ? (new TracedRun($invocation))->run : $invocation->run();
            $this->check($runner, $run);
            if ($rounds === 0) {
                $this->runs[$runner->name] = [$run];
            }
        }
        for ($round = 0; $round < $rounds; $round++) {
            foreach ($round % 2 === 0 ? $runners : array_reverse($runners) as $runner) {
                $run = $toolchain->invocation($runner, $project, $workers)->run();
                $this->check($runner, $run);
                $this->runs[$runner->name][] = $run;
            }
        }
    }

    public function of(Runner $runner): Medians
    {
        return new Medians($this->runs[$runner->name]);
    }

    /** The wall time of the faster of sequential PHPUnit and ParaTest. */
    public function peer(): float
    {
        $sequential = $this->of(Runner::Sequential)->wall;

        return in_array(Runner::ParaTest, $this->runners, true)
            ? min($sequential, $this->of(Runner::ParaTest)->wall)
            : $sequential;
    }

    private function check(Runner $runner, Run $run): void
    {
        if ($runner === Runner::OnTerminal && !str_contains($run->stderr, "\e[")) {
            throw new \RuntimeException("Tandem drew no status on the terminal:\n" . $run->lastWords());
        }
        $reference = $this->reference ??= $run;
        $difference = match (true) {
            $run->counts() !== $reference->counts() => 'counts',
            // ParaTest prints its own header and progress, and loses some of the warnings that set the exit code.
            $runner === Runner::ParaTest => null,
            $run->exitCode !== $reference->exitCode => 'exit code',
            $run->report() !== $reference->report() => 'stdout',
            default => null,
        };
        if ($difference !== null) {
            throw new \RuntimeException(
                "$runner->value differs from the first run in its $difference. It exited with $run->exitCode after:\n"
                . $run->lastWords() . "\nThe first run exited with $reference->exitCode after:\n"
                . $reference->lastWords(),
            );
        }
    }
}
