<?php

declare(strict_types=1);

namespace Tandem\Tests\Support;

use RuntimeException;

/** A running command. It leads a process group, as a shell's job does, and writes to files, so it never stalls. */
final class Process
{
    private const INHERITED = '/^(PATH|HOME|LANG|LD_PRELOAD|USE_ZEND_ALLOC|ZEND_DONT_UNLOAD_MODULES|[A-Z]+SAN_\w+)$/';

    public readonly int $pid;
    private readonly string $description;
    /** @var resource */
    private $handle;
    /** @var array{resource, resource} Readers of stdout and stderr. */
    private array $output;
    private ?int $exitCode = null;

    /**
     * @param list<string> $command
     * @param array<string, string> $environment
     */
    public function __construct(array $command, string $directory, array $environment = [], string $input = '/dev/null')
    {
        $this->description = self::describe($command, $directory, $environment);
        [[$stdout, $stdoutReader], [$stderr, $stderrReader]] = [self::scratchFile(), self::scratchFile()];
        $this->output = [$stdoutReader, $stderrReader];
        $inherited = array_intersect_key(getenv(), array_flip(preg_grep(self::INHERITED, array_keys(getenv())) ?: []));
        // PHP ignores SIGPIPE, and a shell's background job SIGINT. Children would inherit both.
        $launcher = ['setsid', 'env', '--default-signal'];
        $this->handle = proc_open(
            [...$launcher, ...$command],
            [['file', $input, 'r'], $stdout, $stderr],
            $pipes,
            $directory,
            $environment + $inherited,
        ) ?: throw new RuntimeException("Cannot start $this->description");
        $this->pid = $this->status()['pid'];
    }

    public function __destruct()
    {
        $this->kill();
    }

    public function running(): bool
    {
        return $this->exitCode === null && $this->status()['running'];
    }

    public function signal(int $signal): void
    {
        posix_kill($this->pid, $signal);
    }

    /** Signals as a terminal does for Ctrl-C. */
    public function signalGroup(int $signal): void
    {
        posix_kill(-$this->pid, $signal);
    }

    public function kill(): void
    {
        if ($this->running()) {
            $this->signalGroup(SIGKILL);
        }
    }

    public function stdout(): string
    {
        return (string) stream_get_contents($this->output[0], offset: 0);
    }

    public function stderr(): string
    {
        return (string) stream_get_contents($this->output[1], offset: 0);
    }

    public function wait(): Outcome
    {
        try {
            Wait::until('the process ends', fn (): bool => !$this->running());
        } catch (RuntimeException $timeout) {
            $this->kill();
            throw new RuntimeException($timeout->getMessage() . "\n" . $this->outcome());
        }

        return $this->outcome();
    }

    private function outcome(): Outcome
    {
        return new Outcome($this->exitCode ?? -1, $this->stdout(), $this->stderr(), $this->description);
    }

    /** @return array{pid: int, running: bool} */
    private function status(): array
    {
        $status = proc_get_status($this->handle);
        if (!$status['running']) {
            $this->exitCode = $status['signaled'] ? 128 + $status['termsig'] : $status['exitcode'];
        }

        return $status;
    }

    /** @return array{resource, resource} The writer and the reader of a nameless file. */
    private static function scratchFile(): array
    {
        $path = (string) tempnam(sys_get_temp_dir(), 'tandem-test-');
        $open = static fn (string $mode) => fopen($path, $mode) ?: throw new RuntimeException("Cannot open $path.");
        $ends = [$open('ae'), $open('re')];
        unlink($path);

        return $ends;
    }

    /**
     * @param list<string> $command
     * @param array<string, string> $environment
     */
    private static function describe(array $command, string $directory, array $environment): string
    {
        $quote = static fn (string $word): string => preg_match('~^[\w/.,:=-]+$~', $word)
            ? $word
            : escapeshellarg($word);
        $words = array_map($quote, $command);
        foreach ($environment as $name => $value) {
            array_unshift($words, $name . '=' . $quote($value));
        }

        return 'cd ' . $quote($directory) . ' && ' . implode(' ', $words);
    }
}
