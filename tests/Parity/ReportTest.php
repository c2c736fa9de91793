<?php

declare(strict_types=1);

namespace Tandem\Tests\Parity;

use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\Attributes\Group;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Twins;
use Tandem\Tests\Support\Version;
use Tandem\Tests\Support\Wait;

/** Every kind of outcome, through every printer and logger. */
final class ReportTest extends EndToEnd
{
    public static function printers(): iterable
    {
        return self::onVersions([
            'default' => [[], 'ERRORS!'],
            'TestDox' => [['--testdox'], '1 plus 2 is 4'],
            'TeamCity' => [['--teamcity'], '##teamcity[testFailed'],
            'debug' => [['--debug'], 'Test Considered Risky'],
            'JUnit' => [['--log-junit=logs/junit.xml'], '<failure'],
            'all details in colour' => [['--display-all-issues', '--colors=always', '--reverse-list'], 'note this'],
            'TestDox in colour' => [['--testdox', '--colors=always', '--display-all-issues'], "\e[31m"],
            'strict, on stderr' => [['--stderr', '--disallow-test-output', '--columns=20'], 'unexpected output'],
            'all other logs' => [[
                '--no-output',
                '--log-teamcity=logs/teamcity.txt',
                '--testdox-html=logs/testdox.html',
                '--testdox-text=logs/testdox.txt',
                '--log-events-text=logs/events.txt',
            ], 'Test Runner Finished'],
        ]);
    }

    public static function newerPrinters(): iterable
    {
        yield from self::onVersions(['Open Test Reporting' => [['--log-otr=logs/otr.xml'], 'ERRORED']], Version::V12);
        yield from self::onVersions(['compact' => [['--compact'], 'testChain']], Version::V13);
    }

    #[DataProvider('printers')]
    #[DataProvider('newerPrinters')]
    #[Group('sanitize')]
    public function testSameReport(Version $version, array $arguments, string $shows): void
    {
        $this->assertParity($this->twins($version, 'outcomes'), Call::with(...$arguments)->workers(3), $shows);
    }

    #[DataProvider('versions')]
    public function testVerboseEventLog(Version $version): void
    {
        $call = Call::with('--log-events-verbose-text=logs/verbose.txt');

        $this->assertParity($this->twins($version, 'issues'), $call, 'Test Runner Finished');
    }

    /** This is no comparison because the exports hold object ids. */
    public function testVerboseEventLogOfPhpunit10ExportsObjects(): void
    {
        $project = $this->project(Version::V10, 'outcomes');
        $project->run(Call::with('--log-events-verbose-text=logs/verbose.txt', '--filter=testExpectedException'));

        $this->assertStringContainsString('Value: DomainException Object #', $project->read('logs/verbose.txt'));
    }

    #[DataProvider('versions')]
    public function testSaysNothingOfItsOwn(Version $version): void
    {
        $project = $this->project($version, 'passing');
        $outcome = $project->run(Call::with()->untraced());

        $this->assertExitCode(0, $outcome);
        $this->assertSame('', $outcome->stderr);
        $this->assertCount(3, preg_grep('/ [12]$/', $project->notes('ran')));
        $this->assertNothingLeft($project);
    }

    #[DataProvider('versions')]
    public function testShowsProgressWhileTheFirstClassRuns(Version $version): void
    {
        $project = $this->project($version, 'progress');
        $run = $project->startParallel(Call::with());
        Wait::until('the first result is printed', static fn (): bool => str_ends_with($run->stdout(), "\nI"));
        $project->write('var/release', "yes\n");

        $this->assertExitCode(0, $run->wait());
    }

    #[DataProvider('versions')]
    public function testFolderWithSpacesAndAccents(Version $version): void
    {
        $name = "my prøject's \$HOME";
        $twins = new Twins(
            $this->sandbox->project("twin-seq/$name", $version, 'outcomes'),
            $this->sandbox->project("twin-par/$name", $version, 'outcomes'),
        );

        $this->assertParity($twins, Call::with(), 'ERRORS!');
    }

    #[DataProvider('versions')]
    public function testRunFromAnotherFolder(Version $version): void
    {
        $call = Call::with('-c', '../phpunit.xml')->script('../vendor/bin/phpunit')->inShell('cd var && exec "$@"');

        $this->assertParity($this->twins($version, 'outcomes'), $call, 'ERRORS!');
    }

    #[DataProvider('versions')]
    public function testGarbageCollectorEventsKeepTheirPlaces(Version $version): void
    {
        $settings = 'controlGarbageCollector="true" numberOfTestsBeforeGarbageCollection="4"';
        $twins = $this->twins($version, 'outcomes')
            ->each(static fn (Project $project) => $project->replace('phpunit.xml', '<phpunit', "<phpunit $settings"));

        $this->assertParity($twins, Call::with('--debug'), 'Triggered Garbage Collection');
    }
}
