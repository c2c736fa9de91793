<?php

declare(strict_types=1);

namespace Tandem\Bench\Measure;

/** The medians of one runner's runs. Times are in seconds, memory in MiB. */
final class Medians
{
    public readonly float $wall;
    public readonly float $cpu;
    public readonly float $memory;
    public readonly float $parentMemory;
    public readonly float $supervisorMemory;

    /** The slowest wall time less the fastest, as a share of the median. */
    public readonly float $spread;

    /** @param non-empty-list<Run> $runs */
    public function __construct(array $runs)
    {
        $walls = array_column($runs, 'wall');
        $this->wall = self::of($walls);
        $this->spread = (max($walls) - min($walls)) / $this->wall;
        $this->cpu = self::of(array_column($runs, 'cpu'));
        $this->memory = self::of(array_column($runs, 'memory'));
        $this->parentMemory = self::of(array_column($runs, 'parentMemory'));
        $this->supervisorMemory = self::of(array_column($runs, 'supervisorMemory'));
    }

    /** @param list<float> $values */
    private static function of(array $values): float
    {
        sort($values);

        return ($values[intdiv(count($values) - 1, 2)] + $values[intdiv(count($values), 2)]) / 2;
    }
}
