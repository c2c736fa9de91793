<?php

declare(strict_types=1);

namespace Tandem\Bench\Measure;

/** Samples the resident memory of a process and its descendants. Figures are in MiB. */
final class MemoryWatch
{
    public float $total = 0;
    public float $parent = 0;
    public float $supervisor = 0;

    public function __construct(private readonly int $root)
    {
    }

    public function sample(): void
    {
        $this->total = max($this->total, $this->visit($this->root));
    }

    private function visit(int $pid): float
    {
        // A process can exit between any two reads.
        $status = (string) @file_get_contents("/proc/$pid/status");
        if (preg_match('/^Name:\s+(.*?)\n.*VmHWM:\s+(\d+).*VmRSS:\s+(\d+)/s', $status, $found) !== 1) {
            return 0;
        }
        if ($pid === $this->root) {
            $this->parent = (int) $found[2] / 1024;
        } elseif ($found[1] === 'tandem') {
            $this->supervisor = max($this->supervisor, (int) $found[2] / 1024);
        }
        $resident = (int) $found[3] / 1024;
        foreach (array_filter(explode(' ', (string) @file_get_contents("/proc/$pid/task/$pid/children"))) as $child) {
            $resident += $this->visit((int) $child);
        }

        return $resident;
    }
}
