<?php

declare(strict_types=1);

namespace Tandem\Tests\Cli;

use PHPUnit\Framework\Attributes\DataProvider;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\Comparison;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Outcome;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Version;

final class LauncherTest extends EndToEnd
{
    public static function iniStates(): iterable
    {
        return self::onVersions(['not enabled' => [false], 'enabled' => [true]]);
    }

    #[DataProvider('iniStates')]
    public function testGivesTheSequentialReport(Version $version, bool $enabled): void
    {
        $twins = $this->twins($version, 'outcomes');
        $project = $twins->parallel;
        $sequential = $twins->sequential->startSequential(Call::with('--testdox'));
        $environment = $enabled ? Installed::enabled($project) : [];

        $launched = $this->launch($project, ['tandem', '--parallel=2', '--testdox'], $environment);

        $this->assertSameReport(Comparison::of($twins->sequential, $sequential->wait(), $project, $launched));
        $this->assertNotEmpty($project->trace()->parts());
    }

    public function testIsParallelUnasked(): void
    {
        if ((int) shell_exec('nproc') < 2) {
            $this->markTestSkipped('With one core, the default is plain PHPUnit.');
        }
        $this->assertRunsInWorkers($this->passing(), ['tandem']);
    }

    public function testFindsPhpunitFromASubfolderInComposersBinDir(): void
    {
        $project = $this->passing();
        rename($project->path('vendor'), $project->path('libraries'));
        $project->write('composer.json', '{"config": {"vendor-dir": "libraries", "bin-dir": "{$vendor-dir}/bin"}}');

        $this->assertRunsInWorkers($project, ['env', '-C', 'tests', 'tandem', '--parallel=2', '-c', '..']);
    }

    public function testTakesPhpAndPhpunitFromOptionsBeforeVariables(): void
    {
        $project = $this->passing();
        rename($project->path('vendor'), $project->path('other place'));
        [$php, $phpunit] = [$project->version->php(), 'other place/bin/phpunit'];
        $right = ['TANDEM_PHP' => $php, 'TANDEM_PHPUNIT' => $phpunit];
        $wrong = ['TANDEM_PHP' => 'wrong', 'TANDEM_PHPUNIT' => 'wrong'];

        $this->assertRunsInWorkers($project, ['tandem', '--parallel=2'], $right);
        $this->assertRunsInWorkers($project, ['tandem', "--php=$php", '--phpunit', $phpunit, '--parallel=2'], $wrong);
    }

    public function testWorksFromAFolderWithAnAwkwardName(): void
    {
        $project = $this->passing();
        $binary = $this->copyTandem($project, 'é "${x}"; (1)');

        $this->assertRunsInWorkers($project, [$binary, '--parallel=2']);
    }

    public function testUsesTheEnabledExtensionIfNoneIsBesideIt(): void
    {
        $project = $this->passing();
        $binary = $this->copyTandem($project, 'alone');
        unlink("$binary.so");

        $this->assertRefused($this->launch($project, [$binary]), 'tandem.so is missing');
        $this->assertRunsInWorkers($project, [$binary, '--parallel=2'], Installed::enabled($project));
    }

    public function testSaysWhatIsMissingOrTurnedOff(): void
    {
        $project = $this->passing();
        $off = Installed::enabled($project, 'tandem.enable=0');

        $this->assertRefused($this->launch($project, ['tandem'], $off), 'tandem.enable');
        $this->assertRefused($this->launch($project, ['tandem', '--php=no-such-php']), 'no-such-php', '--php');
        $this->assertRefused($this->launch($project, ['tandem', '--phpunit=nothing']), 'nothing', '--phpunit');
        $this->assertRefused($this->launch($project, ['tandem', 'merge']), 'RECORDING');
        unlink($project->path('vendor'));
        $this->assertRefused($this->launch($project, ['tandem']), 'vendor/bin/phpunit', 'composer install');
    }

    public function testRefusesAPhpThatTheExtensionWasNotBuiltFor(): void
    {
        $other = Version::usual()->atLeast(Version::V12) ? Version::V11 : Version::V13;

        $outcome = $this->launch($this->passing(), ['tandem', '--php=' . $other->php()]);

        $this->assertRefused($outcome, 'PHP ' . $other->phpVersion(), 'cannot load');
        $this->assertStringContainsString('module API', $outcome->stderr);
    }

    public function testRefusesAnExtensionOfAnotherVersion(): void
    {
        $project = $this->passing();
        $binary = $this->copyTandem($project, 'mixed');
        [$version] = sscanf($this->launch($project, ['tandem', '--version'])->stdout, 'tandem %s');
        $other = preg_replace('/\d/', '9', $version);
        $project->replace('mixed/tandem.so', "$version\0", "$other\0");

        $this->assertRefused($this->launch($project, [$binary]), "Tandem $version", "Tandem $other");
    }

    public function testGivesHelpWithoutPhp(): void
    {
        $outcome = $this->launch($this->passing(), ['tandem', '--help'], ['TANDEM_PHP' => 'no-such-php']);

        $this->assertExitCode(0, $outcome);
        $this->assertStringContainsString('tandem bisect', $outcome->stdout);
    }

    private function passing(): Project
    {
        return $this->project(Version::usual(), 'passing');
    }

    private function copyTandem(Project $project, string $folder): string
    {
        mkdir($project->path($folder));
        $project->start(['cp', $project->version->binary(), $project->version->extension(), $folder])->wait();

        return $project->path("$folder/tandem");
    }

    private function launch(Project $project, array $command, array $environment = []): Outcome
    {
        $project->write('var/trace.json', '');
        $environment += ['TANDEM_TRACE' => $project->path('var/trace.json')] + Installed::onPath($project);

        return $project->start($command, $environment)->wait();
    }

    private function assertRunsInWorkers(Project $project, array $command, array $environment = []): void
    {
        $outcome = $this->launch($project, $command, $environment);

        $this->assertExitCode(0, $outcome);
        $this->assertStringStartsWith('PHPUnit ', $outcome->stdout);
        $this->assertSame($outcome->testCount(), $project->trace()->tests(), (string) $outcome);
    }
}
