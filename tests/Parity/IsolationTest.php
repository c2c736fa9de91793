<?php

declare(strict_types=1);

namespace Tandem\Tests\Parity;

use PHPUnit\Framework\Attributes\DataProvider;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Overlaps;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Source;
use Tandem\Tests\Support\Version;

/** Tests in processes of their own: isolated methods and PHPT files. */
final class IsolationTest extends EndToEnd
{
    public static function isolatedRuns(): iterable
    {
        return self::onVersions([
            'by attribute' => ['isolation', ['--display-deprecations'], 'isolated and old'],
            'by attribute, with TestDox' => ['isolation', ['--testdox', '--filter=AMethods'], 'Fed with data set'],
            'by option' => ['passing', ['--process-isolation'], 'OK (4 tests'],
            'PHPT' => ['phpt', ['--display-all-issues'], 'Tests: 4,'],
        ]);
    }

    #[DataProvider('isolatedRuns')]
    public function testSameReport(Version $version, string $fixture, array $arguments, string $shows): void
    {
        $call = Call::with('--log-events-text=logs/events.txt', '--log-junit=logs/junit.xml', ...$arguments);

        $this->assertParity($this->twins($version, $fixture), $call, $shows);
    }

    public static function sinceExtensionsArePassedOn(): iterable
    {
        return self::onVersions(['pcov' => []], Version::V13);
    }

    #[DataProvider('sinceExtensionsArePassedOn')]
    public function testChildrenKeepTheExtensionsOfTheCommandLine(Version $version): void
    {
        $twins = $this->twins($version)->each(static function (Project $project): void {
            Source::add($project, 'ATest', 'Probe::log("pcov", extension_loaded("pcov") ? "loaded" : "missing")');
        });
        // A folder in which pcov can be found by its name, and Tandem cannot.
        mkdir($folder = $this->sandbox->root . '/extensions');
        symlink(substr($version->pcov(), strlen('extension=')), "$folder/pcov.so");
        $call = Call::with('--process-isolation')->php('-d', "extension_dir=$folder", '-d', 'extension=pcov');

        $this->assertParity($twins, $call, 'loaded');
    }

    #[DataProvider('versions')]
    public function testIsolatedTestsShareTheWorkerBudget(Version $version): void
    {
        $project = $this->project($version, 'isolation-budget');
        foreach (['A', 'B', 'C', 'D'] as $letter) {
            $project->write("tests/{$letter}Test.php", "<?php final class {$letter}Test extends Crowd {}");
        }

        $this->assertExitCode(0, $project->run(Call::with()));
        $this->assertSame('2', max($project->notes('at once')));
        $this->assertEqualsCanonicalizing(['1', '2'], array_unique($project->notes('tokens')));
    }

    #[DataProvider('versions')]
    public function testARewrittenFileIsNeverStale(Version $version): void
    {
        $twins = $this->twins($version, 'rewritten')->each(static function (Project $project): void {
            $project->write('generated.php', '<?php return 1;');
            touch($project->path('generated.php'), time() - 3600);
        });

        $this->assertParity($twins, Call::with(), 'OK (4 tests');
    }

    #[DataProvider('versions')]
    public function testConflictsAreHonoured(Version $version): void
    {
        $project = $this->project($version, 'phpt', 'overlap');
        $conflicts = [
            'server1' => "# a comment\nserver\n",
            'server2' => "\ndisk\nserver # another\n",
            'disk' => "disk\n",
            'alone' => "all\n",
            'free' => "other\n",
        ];
        foreach ($conflicts as $name => $keys) {
            $work = $name === 'server1' ? "'server1', 'free began'" : "'$name'";
            $code = "<?php require __DIR__ . '/../bootstrap.php'; Overlap::work($work); echo 'done';";
            $sections = "--TEST--\n$name\n--CONFLICTS--\n$keys--FILE--\n$code\n--EXPECT--\ndone\n";
            $project->write("conflicts/$name.phpt", $sections);
        }
        $project->write(
            'conflicts/ClassTest.php',
            Source::testClass('ClassTest', ['testIt' => 'Overlap::work("class")']),
        );

        $this->assertExitCode(0, $project->run(Call::with('conflicts')->workers(6)));
        $overlaps = Overlaps::in($project);
        $this->assertCount(6, $overlaps);
        $this->assertSame([], $overlaps['alone']);
        $this->assertSame([], array_intersect($overlaps['server2'], ['server1', 'disk']));
        $this->assertSame(6, $project->trace()->tests());
    }
}
