<?php

declare(strict_types=1);

namespace Tandem\Tests\Support;

use Closure;

/** Two copies of a project: one for sequential PHPUnit, which is the oracle, and one for Tandem. */
final class Twins
{
    public function __construct(public readonly Project $sequential, public readonly Project $parallel)
    {
    }

    /** @param Closure(Project): mixed $change */
    public function each(Closure $change): self
    {
        $change($this->sequential);
        $change($this->parallel);

        return $this;
    }

    public function write(string $path, string $text): self
    {
        return $this->each(static fn (Project $project) => $project->write($path, $text));
    }

    /** Runs both at once. */
    public function compare(Call $call): Comparison
    {
        $parallel = $this->parallel->startParallel($call);
        $sequential = $this->sequential->startSequential($call);

        return Comparison::of($this->sequential, $sequential->wait(), $this->parallel, $parallel->wait());
    }
}
