<?php

declare(strict_types=1);

namespace Tandem\Tests\Support\Phpt;

use RuntimeException;
use Tandem\Tests\Support\Files;
use Tandem\Tests\Support\Mask;
use Tandem\Tests\Support\Outcome;
use Tandem\Tests\Support\Process;
use Tandem\Tests\Support\Trace;
use Tandem\Tests\Support\Version;

/**
 * Runs a .phpt file that calls PHPUnit with and without workers, in a folder of its own.
 * The folder keeps the sequential result for the next time, and both reports and the command for reading.
 */
final class PhptComparison
{
    private const SETTINGS = [
        'display_errors' => '1',
        'error_reporting' => '-1',
        'html_errors' => '0',
        'log_errors' => '0',
        'memory_limit' => '-1',
        'zend.assertions' => '1',
    ];

    /** Only the parent notes the exit code, which the scripts ignore. */
    private const NOTE_STATUS = 'file_put_contents(getenv("TEST_TOKEN") ? "/dev/null" : %s, $1);';

    private const NOTE_COUNT = 'register_shutdown_function(static function (): void { try { file_put_contents(%s, '
        . '\PHPUnit\TestRunner\TestResult\Facade::result()->numberOfTestsRun()); } catch (\Throwable) {} }); ';

    public function __construct(
        private readonly PhptFile $file,
        private readonly Version $version,
        private readonly string $checkout,
        private readonly string $folder,
    ) {
    }

    public function verdict(): Verdict
    {
        if (!is_file("$this->folder/sequential.verdict")) {
            Files::write("$this->folder/sequential.verdict", $this->runSequentially()?->value ?? '');
        }

        return Verdict::tryFrom($this->read('sequential.verdict')) ?? $this->runInParallel();
    }

    /** @return ?Verdict Why the file is not compared, if it is not. */
    private function runSequentially(): ?Verdict
    {
        if (stripos(ltrim($this->runSection('SKIPIF')), 'skip') === 0) {
            return Verdict::Skipped;
        }
        $noteCount = sprintf(self::NOTE_COUNT, var_export("$this->folder/count", true));
        $code = preg_replace_callback(
            '/^(?=\$|require|\(new)/m',
            static fn (): string => $noteCount,
            $this->file->code('FILE'),
            limit: 1,
        );

        return match (true) {
            !$this->file->expects($this->runFile('sequential', (string) $code, [], [])) => Verdict::FailsSequentially,
            (int) $this->read('count') === 0 => Verdict::RunsNoTests,
            default => null,
        };
    }

    private function runInParallel(): Verdict
    {
        Files::write($trace = "$this->folder/trace.json", '');
        $this->runFile(
            'parallel',
            $this->file->code('FILE'),
            ['extension' => $this->version->extension()],
            ['TANDEM_PARALLEL' => '2', 'TANDEM_TRACE' => $trace],
        );

        return match (true) {
            $this->read('sequential.txt') !== $this->read('parallel.txt') => Verdict::Differs,
            Trace::read($trace)->parts() === [] => Verdict::UsedNoWorker,
            default => Verdict::Agrees,
        };
    }

    /**
     * Runs the FILE section, writes its masked report under the name, and returns its output.
     *
     * @param array<string, string> $settings
     * @param array<string, string> $environment
     */
    private function runFile(string $name, string $code, array $settings, array $environment): string
    {
        Files::write("$this->folder/status", '');
        $noteStatus = sprintf(self::NOTE_STATUS, var_export("$this->folder/status", true));
        $code = (string) preg_replace('/(?<=^|; )(\(new [\w\\\\]*Application\)->run\(.*\));$/m', $noteStatus, $code);
        $outcome = $this->run('script.php', $code, $settings, $environment);
        $this->runSection('CLEAN');

        // With both streams in one, a line of Tandem's may start in the middle of another.
        $report = preg_replace(
            ['/tandem: .*\n/', '~' . preg_quote("$this->folder/tmp/", '~') . '\K[\w.-]+~'],
            ['', '*'],
            Mask::apply($outcome->stdout),
        );
        Files::write("$this->folder/$name.txt", "$report\nexit codes: {$this->read('status')} $outcome->exitCode\n");
        Files::write("$this->folder/$name.command", "$outcome->command\n");

        return $outcome->stdout;
    }

    private function runSection(string $section): string
    {
        $code = $this->file->code($section);

        return $code === '' ? '' : $this->run('section.php', $code, [], [])->stdout;
    }

    /**
     * @param array<string, string> $settings
     * @param array<string, string> $environment
     */
    private function run(string $script, string $code, array $settings, array $environment): Outcome
    {
        Files::write("$this->folder/$script", $code);
        Files::write("$this->folder/stdin", $this->file->input());
        is_dir("$this->folder/tmp") && Files::remove("$this->folder/tmp");
        mkdir("$this->folder/tmp");

        $command = ['sh', '-c', 'exec "$@" 2>&1', 'sh', $this->version->php()];
        foreach ($settings + $this->file->settings('INI') + self::SETTINGS as $name => $value) {
            array_push($command, '-d', "$name=$value");
        }
        $process = new Process(
            [...$command, "$this->folder/$script", ...$this->file->arguments()],
            $this->checkout,
            $environment + $this->file->settings('ENV') + ['TMPDIR' => "$this->folder/tmp"],
            "$this->folder/stdin",
        );
        try {
            return $process->wait();
        } catch (RuntimeException $hang) {
            return new Outcome(-1, $hang->getMessage(), '', '');
        }
    }

    private function read(string $name): string
    {
        return is_file("$this->folder/$name") ? (string) file_get_contents("$this->folder/$name") : '';
    }
}
