<?php

declare(strict_types=1);

namespace Tandem\Bench\Measure;

/** A command that can be run and measured. */
final class Invocation
{
    private const SAMPLE_NANOSECONDS = 50_000_000;

    /**
     * @param list<string> $command
     * @param array<string, string> $environment added to this process's
     * @param bool $terminal whether stdin and stderr are its controlling terminal
     */
    public function __construct(
        private readonly array $command,
        private readonly string $directory,
        private readonly array $environment = [],
        private readonly bool $terminal = false,
    ) {
    }

    /**
     * @param array<string, string> $environment added for this run
     * @param list<string> $wrapper a command that runs this one
     */
    public function run(array $environment = [], array $wrapper = []): Run
    {
        // Output goes to files, since reading a pipe would take CPU from the command.
        [$stdout, $stderr] = [new TemporaryFile(), new TemporaryFile()];
        $streams = [
            $this->terminal ? ['pty'] : ['file', '/dev/null', 'r'],
            ['file', $stdout->path, 'w'],
            $this->terminal ? ['pty'] : ['file', $stderr->path, 'w'],
        ];
        $environment += $this->environment + ['TERM' => 'xterm'] + getenv();
        unset($environment['TANDEM_PARALLEL']);
        $command = [...$wrapper, ...($this->terminal ? ['setsid', '--ctty'] : []), ...$this->command];
        $cpu = self::childrenCpu();
        $start = hrtime(true);
        $process = proc_open($command, $streams, $pipes, $this->directory, $environment);
        if ($process === false) {
            throw new \RuntimeException('Could not start ' . implode(' ', $this->command));
        }

        // Blocked only now, because a child would inherit the mask.
        pcntl_sigprocmask(SIG_BLOCK, [SIGCHLD]);
        $status = proc_get_status($process);
        $memory = new MemoryWatch($status['pid']);
        while ($status['running']) {
            pcntl_sigtimedwait([SIGCHLD], $signal, 0, self::SAMPLE_NANOSECONDS);
            $memory->sample();
            if ($this->terminal) {
                stream_set_blocking($pipes[2], false);
                // Linux reports a terminal that its other side has closed as a read error.
                file_put_contents($stderr->path, @stream_get_contents($pipes[2]), FILE_APPEND);
            }
            $status = proc_get_status($process);
        }
        $wall = (hrtime(true) - $start) / 1e9;
        pcntl_sigprocmask(SIG_UNBLOCK, [SIGCHLD]);

        return new Run(
            $status['signaled'] ? 128 + $status['termsig'] : $status['exitcode'],
            $stdout->read(),
            $stderr->read(),
            $wall,
            self::childrenCpu() - $cpu,
            $memory->total,
            $memory->parent,
            $memory->supervisor,
        );
    }

    /** @param array<string, string> $environment added for this run */
    public function mustRun(array $environment = []): void
    {
        $run = $this->run($environment);
        if ($run->exitCode !== 0) {
            throw new \RuntimeException(implode(' ', $this->command) . " failed:\n" . $run->lastWords());
        }
    }

    /** Counts with Valgrind, which gives the same figure on a busy machine. */
    public function instructions(): int
    {
        $run = $this->run([], ['valgrind', '--tool=cachegrind', '--cache-sim=no', '--cachegrind-out-file=/dev/null']);
        if ($run->exitCode !== 0 || preg_match('/I\s+refs:\s+([\d,]+)/', $run->stderr, $found) !== 1) {
            throw new \RuntimeException("Valgrind did not count the run's instructions:\n" . $run->lastWords());
        }

        return (int) str_replace(',', '', $found[1]);
    }

    private static function childrenCpu(): float
    {
        /** @var array<string, int> $usage */
        $usage = getrusage(1);

        return $usage['ru_utime.tv_sec'] + $usage['ru_stime.tv_sec']
            + ($usage['ru_utime.tv_usec'] + $usage['ru_stime.tv_usec']) / 1e6;
    }
}
