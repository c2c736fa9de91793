<?php

declare(strict_types=1);

namespace Tandem\Bench\Measure;

/** What one command did and cost. Times are in seconds, memory in MiB. */
final class Run
{
    public function __construct(
        public readonly int $exitCode,
        public readonly string $stdout,
        public readonly string $stderr,
        public readonly float $wall,
        public readonly float $cpu,
        public readonly float $memory,
        public readonly float $parentMemory,
        public readonly float $supervisorMemory,
    ) {
    }

    /**
     * The counts in PHPUnit's last line that every runner must agree on.
     *
     * @return array<string, int>
     */
    public function counts(): array
    {
        // ParaTest follows phpunit.xml even when it is told to use no colours.
        $plain = (string) preg_replace('/\e\[[\d;]*m/', '', $this->stdout);
        if (preg_match_all('/^(?:OK \((\d+) tests?,|Tests: (\d+),(.*))/m', $plain, $lines, PREG_SET_ORDER) < 1) {
            throw new \RuntimeException("A run ended without PHPUnit's summary:\n" . $this->lastWords());
        }
        $line = $lines[count($lines) - 1];
        $counts = ['Tests' => (int) ($line[2] ?? $line[1] ?? 0)];
        foreach (['Errors', 'Failures', 'Skipped', 'Incomplete'] as $name) {
            $counts[$name] = preg_match("/, $name: (\d+)/", $line[3] ?? '', $found) === 1 ? (int) $found[1] : 0;
        }

        return $counts;
    }

    /** Stdout without times, memory figures and random seeds. */
    public function report(): string
    {
        return (string) preg_replace(['/^(Time|Random Seed): .*/m', '/ done \[[\d:.]+\]$/m'], '', $this->stdout);
    }

    public function lastWords(): string
    {
        return substr($this->stdout, -1000) . substr($this->stderr, -1000);
    }
}
