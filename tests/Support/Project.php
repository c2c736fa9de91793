<?php

declare(strict_types=1);

namespace Tandem\Tests\Support;

use RuntimeException;

/**
 * A copy of fixtures/base with other fixtures laid over it, and one PHPUnit version as vendor/.
 * What a run puts in logs/ is compared, var/ is for fixtures to signal in, and tmp/ is the temporary folder.
 */
final class Project
{
    /** @param list<string> $fixtures */
    public function __construct(public readonly string $root, public readonly Version $version, array $fixtures)
    {
        foreach (['tests', 'logs', 'var', 'tmp'] as $folder) {
            mkdir("$root/$folder", recursive: true);
        }
        foreach (['base', ...$fixtures] as $fixture) {
            Files::copy(dirname(__DIR__) . "/fixtures/$fixture", $root);
        }
        symlink($version->vendor(), "$root/vendor");
    }

    public function path(string $path): string
    {
        return "$this->root/$path";
    }

    public function write(string $path, string $text): void
    {
        Files::write($this->path($path), $text);
    }

    /** @param array<string, mixed> $settings */
    public function configure(array $settings): void
    {
        $this->write('tandem.json', json_encode($settings, JSON_THROW_ON_ERROR));
    }

    public function has(string $path): bool
    {
        return file_exists($this->path($path));
    }

    public function read(string $path): string
    {
        return $this->has($path)
            ? (string) file_get_contents($this->path($path))
            : throw new RuntimeException($this->path($path) . ' was not written.');
    }

    /** @return list<string> What Probe::note() wrote under this name. */
    public function notes(string $name): array
    {
        return $this->has("var/$name") ? array_slice(explode("\n", $this->read("var/$name")), 0, -1) : [];
    }

    /** Waits for Probe::note() to write so many lines under this name. */
    public function await(string $name, int $lines = 1): void
    {
        Wait::until("the run notes $name", fn (): bool => count($this->notes($name)) >= $lines);
    }

    /** Replaces the link to the shared vendor folder with a copy that may be edited. */
    public function ownVendor(): void
    {
        unlink($this->path('vendor'));
        $this->start(['cp', '-RH', $this->version->vendor(), 'vendor'])->wait();
    }

    public function replace(string $path, string $old, string $new): void
    {
        $this->write($path, str_replace($old, $new, $this->read($path), $count));
        if ($count === 0) {
            throw new RuntimeException("$path does not hold $old.");
        }
    }

    /**
     * @param list<string> $command
     * @param array<string, string> $environment
     */
    public function start(array $command, array $environment = []): Process
    {
        return new Process($command, $this->root, $environment + ['TMPDIR' => $this->path('tmp')]);
    }

    public function startSequential(Call $call): Process
    {
        return $this->start($call->sequentialCommand($this->version), $call->environment());
    }

    public function startParallel(Call $call): Process
    {
        if ($this->has('var/trace.json')) {
            unlink($this->path('var/trace.json'));
        }

        return $this->start($call->parallelCommand($this->version), $call->environment($this->path('var/trace.json')));
    }

    public function run(Call $call): Outcome
    {
        return $this->startParallel($call)->wait();
    }

    public function junit(): Junit
    {
        return new Junit($this->read('logs/junit.xml'));
    }

    /** The trace of the last parallel run. */
    public function trace(): Trace
    {
        return Trace::read($this->path('var/trace.json'));
    }

    /** @return array<int, string> The commands of the living processes that work in this project, by pid. */
    public function processes(): array
    {
        $found = [];
        foreach (glob('/proc/[0-9]*', GLOB_NOSORT) ?: [] as $entry) {
            if (str_starts_with(@readlink("$entry/cwd") . '/', "$this->root/")) {
                $found[(int) basename($entry)] = trim(strtr((string) @file_get_contents("$entry/cmdline"), "\0", ' '));
            }
        }

        return $found;
    }

    /** Returns whether there were any. */
    public function killProcesses(): bool
    {
        $pids = array_keys($this->processes());
        foreach ($pids as $pid) {
            posix_kill($pid, SIGKILL);
        }

        return $pids !== [];
    }

    public function supervisor(): ?int
    {
        return array_key_first(preg_grep('/tandem serve$/', $this->processes()) ?: []);
    }

    /** @return list<int> */
    public function workers(): array
    {
        $supervisor = $this->supervisor();

        return array_values(array_filter(
            array_keys($this->processes()),
            static fn (int $pid): bool => Proc::parent($pid) === $supervisor,
        ));
    }

    /** @return list<string> The processes and temporary files that outlive a run, given time to go. */
    public function leftovers(): array
    {
        try {
            Wait::until('all processes end', fn (): bool => $this->processes() === []);
        } catch (RuntimeException) {
            return array_values($this->processes());
        }

        $files = array_keys([...Files::walk($this->path('tmp'))]);

        // PHPUnit 12 holds a tmpfile() during each test, which a killed sequential run leaves behind too.
        return $this->version === Version::V12
            ? array_values(preg_grep('~/php[a-zA-Z0-9]+$~', $files, PREG_GREP_INVERT) ?: [])
            : $files;
    }
}
