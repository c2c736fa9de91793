<?php

declare(strict_types=1);

namespace Tandem\Tests\Parity;

use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\Attributes\Group;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Source;
use Tandem\Tests\Support\Version;

/** Class hooks, and the state that PHPUnit keeps or restores between tests. */
final class StateTest extends EndToEnd
{
    public static function printers(): iterable
    {
        return self::onVersions(
            ['default' => ['--display-skipped'], 'debug' => ['--debug'], 'TeamCity' => ['--teamcity']],
        );
    }

    #[DataProvider('printers')]
    #[Group('sanitize')]
    public function testClassHooksRunOnce(Version $version, string $printer): void
    {
        $call = Call::with($printer, '--log-junit=logs/junit.xml');

        $this->assertParity($this->twins($version, 'hooks'), $call, 'thrown before the class', inWorkers: 4);
    }

    public static function backups(): iterable
    {
        return self::onVersions([
            'by attribute' => [[], 'Failures: 1.'],
            'by option' => [['--globals-backup', '--static-backup'], 'OK (4 tests'],
            'by XML' => [['-c', 'backup.xml'], 'OK (4 tests'],
            'strictly' => [['--globals-backup', '--strict-global-state', '--filter=Plain'], 'Risky: '],
        ]);
    }

    #[DataProvider('backups')]
    public function testBackup(Version $version, array $arguments, string $shows): void
    {
        $this->assertParity($this->twins($version, 'backup'), Call::with(...$arguments), $shows);
    }

    public static function versionsWithExpectedDeprecations(): iterable
    {
        return self::onVersions(['expectation' => []], Version::V11);
    }

    #[DataProvider('versionsWithExpectedDeprecations')]
    public function testAnEarlierDeprecationSatisfiesNoExpectation(Version $version): void
    {
        $this->assertParity($this->twins($version, 'expected-deprecation'), Call::with(), 'was not triggered');
    }

    #[DataProvider('versions')]
    public function testUnseededRandomNumbersDifferBetweenWorkers(Version $version): void
    {
        $project = $this->project($version, 'random');

        $this->assertExitCode(0, $project->run(Call::with()));
        $this->assertCount(2, array_unique($project->notes('draws')));
    }

    #[DataProvider('versions')]
    public function testASeedRepeatsRandomNumbers(Version $version): void
    {
        $project = $this->project($version, 'random');
        $call = Call::with('--order-by=random', '--random-order-seed=5');
        $project->run($call);
        $first = $project->notes('draws');
        array_map(unlink(...), [$project->path('var/draws'), $project->path('var/both')]);
        $project->run($call);

        $this->assertCount(2, $first);
        $this->assertEqualsCanonicalizing($first, $project->notes('draws'));
    }

    #[DataProvider('versions')]
    public function testPhpunitsOwnTimeLimit(Version $version): void
    {
        $twins = $this->twins($version)->each(
            static fn (Project $project) => Source::add($project, 'SlowTest', 'sleep(30)'),
        );

        $this->assertParity(
            $twins,
            Call::with('--enforce-time-limit', '--default-time-limit=1'),
            'aborted after 1 second',
        );
    }
}
