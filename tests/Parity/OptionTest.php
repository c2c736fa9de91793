<?php

declare(strict_types=1);

namespace Tandem\Tests\Parity;

use PHPUnit\Framework\Attributes\DataProvider;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Proc;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Source;
use Tandem\Tests\Support\Version;

/** The ways to ask for workers, and not to. */
final class OptionTest extends EndToEnd
{
    public static function spellings(): iterable
    {
        return [
            'with an equals sign' => [['--parallel=3'], [], 3],
            'with a space' => [['--parallel', '3'], [], 3],
            'with a space, before a path' => [['--parallel', '3', 'tests'], [], 3],
            'after a path' => [['tests', '--parallel=3'], [], 3],
            'in the environment' => [[], ['TANDEM_PARALLEL' => '3'], 3],
            'the command line beats the environment' => [['--parallel=2'], ['TANDEM_PARALLEL' => '3'], 2],
            'more workers than classes' => [['--parallel=1024'], [], 3],
        ];
    }

    #[DataProvider('spellings')]
    public function testWorkerCount(array $words, array $environment, int $workers): void
    {
        $twins = $this->twins(Version::usual())->write('boot/count.php', '<?php Probe::note("boot", Probe::token());');
        foreach (['ATest', 'BTest', 'CTest'] as $class) {
            $twins->each(static fn (Project $project) => Source::add($project, $class, "Probe::meet('all', $workers)"));
        }

        $this->assertParity($twins, Call::with()->askingBy(...$words)->env($environment), 'OK (3 tests');
        $this->assertEqualsCanonicalizing(['none', ...range(1, $workers)], $twins->parallel->notes('boot'));
    }

    public static function automaticSpellings(): iterable
    {
        return [
            'bare' => [['--parallel'], []],
            'auto' => [['--parallel=auto'], []],
            'auto with a space' => [['--parallel', 'auto'], []],
            'before a folder' => [['--parallel', 'tests'], []],
            'before an option' => [['--parallel', '--colors=never'], []],
            'in the environment' => [[], ['TANDEM_PARALLEL' => 'auto']],
        ];
    }

    #[DataProvider('automaticSpellings')]
    public function testAutomaticCountUsesWorkers(array $words, array $environment): void
    {
        if ((int) shell_exec('nproc') < 2) {
            $this->markTestSkipped('Needs two CPUs.');
        }

        $this->assertParity(
            $this->twins(Version::usual(), 'passing'),
            Call::with()->askingBy(...$words)->env($environment),
        );
    }

    public function testAutomaticCountFollowsTheAffinityMask(): void
    {
        $project = $this->project(Version::usual());
        $project->write('boot/count.php', '<?php Probe::note("boot", Probe::token());');
        Source::add($project, 'ATest');
        Source::add($project, 'BTest');
        $cpu = (int) Proc::status(getmypid(), 'Cpus_allowed_list');

        $this->assertExitCode(0, $project->run(Call::with()->askingBy('--parallel')->under('taskset', '-c', "$cpu")));
        $this->assertSame([], array_diff($project->notes('boot'), ['none', '1']));
    }

    #[DataProvider('versions')]
    public function testSingleFileRunsInAWorker(Version $version): void
    {
        $this->assertParity(
            $this->twins($version, 'outcomes'),
            Call::with('--debug', 'tests/FDataTest.php'),
            'testSum',
        );
    }

    public static function plainRuns(): iterable
    {
        yield from self::onVersions(['not asked for' => [Call::with('--debug')->askingBy()]]);
        $calls = [
            'one worker' => Call::with()->workers(1),
            'one worker beats the environment' => Call::with()->workers(1)->env(['TANDEM_PARALLEL' => '2']),
            'an empty variable' => Call::with()->askingBy()->env(['TANDEM_PARALLEL' => '']),
            'turned off' => Call::with()->askingBy()->env(['TANDEM_PARALLEL' => '2'])->php('-d', 'tandem.enable=0'),
        ];
        foreach ($calls as $name => $call) {
            yield $name => [Version::usual(), $call];
        }
    }

    #[DataProvider('plainRuns')]
    public function testPlainPhpunit(Version $version, Call $call): void
    {
        $twins = $this->twins($version, 'outcomes', 'passing');
        $comparison = $twins->compare($call->untraced());

        $this->assertSameReport($comparison, 'testChain');
        $this->assertSame('', $comparison->parallel->messages());
        $this->assertSame(['A none', 'B none', 'C none'], $twins->parallel->notes('ran'));
    }

    public function testTurnedOffLeavesTheOptionToPhpunit(): void
    {
        $outcome = $this->project(Version::usual(), 'passing')->run(Call::with()->php('-d', 'tandem.enable=0'));

        $this->assertStringContainsString('Unknown option "--parallel"', $outcome->stdout);
    }

    public static function runsWithoutTests(): iterable
    {
        return self::onVersions([
            'listing' => ['--list-tests', 'ATest::testOne'],
            'version' => ['--version', 'PHPUnit'],
            'an unknown option' => ['--nonsense', 'Unknown option'],
            'a missing file' => ['absent', 'not found'],
            'a filter that matches nothing' => ['--filter=nothing', 'No tests executed'],
        ]);
    }

    #[DataProvider('runsWithoutTests')]
    public function testRunWithoutTests(Version $version, string $argument, string $shows): void
    {
        $twins = $this->twins($version, 'passing');

        $this->assertSameReport($twins->compare(Call::with($argument)), $shows);
        $this->assertNothingLeft($twins->parallel);
    }

    public function testPhpunitStartedByATestIsSequential(): void
    {
        $environment = ['TANDEM_PARALLEL' => '2', 'EXTENSION' => Version::usual()->extension()];

        $this->assertParity(
            $this->twins(Version::usual(), 'nested'),
            Call::with()->askingBy()->env($environment),
            'OK',
        );
    }
}
