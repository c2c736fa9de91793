<?php

declare(strict_types=1);

namespace Tandem\Tests\Support;

/** How a process ended and what it wrote. As in a shell, death by a signal is the exit code 128 plus its number. */
final class Outcome
{
    public function __construct(
        public readonly int $exitCode,
        public readonly string $stdout,
        public readonly string $stderr,
        public readonly string $command,
    ) {
    }

    /** What Tandem itself said on stderr. */
    public function messages(): string
    {
        preg_match_all('/^tandem: .*\n/m', $this->stderr, $lines);

        return implode($lines[0]);
    }

    /** The number of tests in PHPUnit's summary, if it printed one. */
    public function testCount(): ?int
    {
        return preg_match('/^(?:OK \(|Tests: )(\d+)/m', $this->stdout, $match) ? (int) $match[1] : null;
    }

    public function __toString(): string
    {
        return "$this->command\nexit code: $this->exitCode\n"
            . "stdout:\n" . substr($this->stdout, -3000) . "\nstderr:\n" . substr($this->stderr, -3000);
    }
}
