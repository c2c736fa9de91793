<?php

declare(strict_types=1);

namespace Tandem\Bench;

use Symfony\Component\Filesystem\Filesystem;
use Symfony\Component\Process\Process;
use Tandem\Bench\Measure\Invocation;

/** A PHP binary and the Tandem built for it. */
final class Toolchain
{
    public readonly string $phpVersion;
    public readonly string $extension;

    public function __construct(public readonly string $php, ?string $extension)
    {
        $this->phpVersion = (new Process([$php, '-r', 'echo PHP_VERSION;']))->mustRun()->getOutput();
        $minor = implode('.', array_slice(explode('.', $this->phpVersion), 0, 2));
        $this->extension = $extension ?? self::root() . "/out/modules/$minor/tandem.so";
    }

    public static function root(): string
    {
        return dirname(__DIR__, 2);
    }

    /** Installs a PHPUnit such as `11.5` or `13` with ParaTest, once, and returns the vendor folder. */
    public function install(string $phpunit): string
    {
        $directory = self::root() . "/out/bench/phpunit-$phpunit-php-$this->phpVersion";
        if (!is_file("$directory/vendor/autoload.php")) {
            (new Filesystem())->dumpFile("$directory/composer.json", json_encode([
                'require' => ['phpunit/phpunit' => "$phpunit.*", 'brianium/paratest' => '*'],
                'config' => ['platform' => ['php' => $this->phpVersion]],
            ], JSON_THROW_ON_ERROR));
            self::composerInstall($directory);
        }

        return "$directory/vendor";
    }

    public static function composerInstall(string $directory): void
    {
        (new Process(['composer', 'install', '--no-interaction'], $directory, timeout: null))->mustRun();
    }

    public function invocation(Runner $runner, Project $project, int $workers): Invocation
    {
        if ($runner !== Runner::Sequential && $runner !== Runner::ParaTest && !is_file($this->extension)) {
            throw new \RuntimeException("$this->extension is missing. Run scripts/setup, or pass --extension.");
        }
        $settings = array_map(static fn (string $setting): string => "-d$setting", $project->ini);
        $php = [$this->php, ...$settings];
        $extended = [...$php, "-dextension=$this->extension"];
        $phpunit = ['vendor/bin/phpunit', '--colors=never'];
        $parallel = [...$phpunit, "--parallel=$workers", ...$project->tandemArguments];
        $command = match ($runner) {
            Runner::Sequential => [...$php, ...$phpunit],
            Runner::Idle => [...$extended, ...$phpunit],
            Runner::Tandem => [...$extended, ...$parallel],
            Runner::OnTerminal => [...$extended, ...$parallel, '--cache-directory=.phpunit.cache'],
            Runner::WithoutShortcuts => [...$extended, '-dtandem.shortcuts=0', ...$parallel],
            Runner::OneCpu => ['taskset', '--cpu-list', '0', ...$extended, ...$parallel],
            Runner::ParaTest => [
                ...$php,
                'vendor/bin/paratest',
                '--colors=never',
                "--processes=$workers",
                ...($settings === [] ? [] : ['--passthru-php=' . implode(' ', array_map('escapeshellarg', $settings))]),
                ...$project->paratestArguments,
            ],
        };

        return new Invocation(
            [...$command, ...$project->arguments],
            $project->directory,
            $project->environment + ($runner === Runner::ParaTest ? $project->paratestEnvironment : []),
            terminal: $runner === Runner::OnTerminal,
        );
    }

    public function script(string $path, Project $project): Invocation
    {
        return new Invocation([$this->php, $path], $project->directory, $project->environment);
    }

    /** @param list<string> $arguments */
    public function tandem(array $arguments, Project $project): Invocation
    {
        $command = [dirname($this->extension) . '/tandem', ...$arguments];

        return new Invocation($command, $project->directory, ['TANDEM_PHP' => $this->php]);
    }
}
