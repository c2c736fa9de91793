<?php

declare(strict_types=1);

namespace Tandem\Bench\Target;

use Tandem\Bench\Measure\Comparison;
use Tandem\Bench\Project;
use Tandem\Bench\Runner;
use Tandem\Bench\Synthetic\Suite;
use Tandem\Bench\Toolchain;

/** What every row is measured with. */
final class Workbench
{
    public function __construct(
        public readonly Toolchain $toolchain,
        private readonly string $phpunit,
        public readonly int $rounds,
        public readonly bool $split,
    ) {
    }

    /** Writes the suite afresh and returns its folder. */
    public function generate(Suite $suite): string
    {
        $vendor = $this->toolchain->install($this->phpunit);

        return $suite->generate(dirname($vendor) . '/suites', $vendor);
    }

    /** @param list<Runner> $runners */
    public function compare(Project $project, array $runners, int $workers = 2, ?int $rounds = null): Comparison
    {
        return new Comparison($this->toolchain, $project, $runners, $workers, $rounds ?? $this->rounds);
    }

    public static function walls(Comparison $comparison): string
    {
        return implode(', ', array_map(
            static fn (Runner $runner): string => sprintf('%s %.2f s', $runner->value, $comparison->of($runner)->wall),
            $comparison->runners,
        ));
    }
}
