<?php

declare(strict_types=1);

namespace Tandem\Tests\Shards;

use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\Attributes\Group;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\Comparison;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Files;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Shards;
use Tandem\Tests\Support\Source;
use Tandem\Tests\Support\Twins;
use Tandem\Tests\Support\Version;

/** Recordings from several folders give the report of one sequential run, or are refused. */
final class MergeTest extends EndToEnd
{
    private const LOGS = ['--log-junit=logs/junit.xml', '--log-events-text=logs/events.txt'];

    private int $machines = 0;

    public static function reports(): iterable
    {
        yield from self::onVersions([
            'outcomes' => [['outcomes'], ['--display-all-issues', ...self::LOGS], 'class', 'ERRORS!'],
            'dependencies and hooks' => [['depends', 'hooks'], ['--testdox', ...self::LOGS], 'class', 'ERRORS!'],
            'method units' => [['units'], self::LOGS, 'method', 'Tests: 122,'],
        ]);
        yield 'empty shards' => [Version::usual(), ['expected-deprecation'], self::LOGS, 'class', 'Tests: 2,'];
        yield 'PHPT files' => [Version::usual(), ['phpt'], ['--testdox'], 'class', 'Tests: 4,'];
    }

    #[DataProvider('reports')]
    #[Group('sanitize')]
    public function testSameReport(
        Version $version,
        array $fixtures,
        array $arguments,
        string $unit,
        string $shows,
    ): void {
        // The shards are not told which reports the merge will be asked for.
        $recordings = $this->record($version, $fixtures, 3, Call::with("--parallel-unit=$unit"));

        $this->assertMerges($this->twins($version, ...$fixtures), array_reverse($recordings), $arguments, $shows);
    }

    #[DataProvider('versions')]
    public function testCoverage(Version $version): void
    {
        $driver = ['PHP_INI_SCAN_DIR' => ':' . $this->sandbox->root];
        Files::write($this->sandbox->root . '/driver.ini', $version->pcov());
        $recordings = $this->record($version, ['coverage'], 3, Call::with('--coverage-text')->env($driver));
        $reports = ['--coverage-clover=logs/clover.xml', '--coverage-xml=logs/xml', '--coverage-text'];

        $this->assertMerges($this->twins($version, 'coverage'), $recordings, $reports, 'Lines:', $driver);
    }

    public function testCoverageThatWasNotRecordedIsRefused(): void
    {
        $driver = ['PHP_INI_SCAN_DIR' => ':' . $this->sandbox->root];
        Files::write($this->sandbox->root . '/driver.ini', Version::usual()->pcov());
        $recordings = $this->record(Version::usual(), ['coverage'], 2, Call::with());
        $outcome = Shards::merge(
            $this->project(Version::usual(), 'coverage'),
            $recordings,
            ['--coverage-text'],
            $driver,
        );

        $this->assertRefused($outcome, 'coverage');
    }

    public function testARecordingOfAWholeRun(): void
    {
        $project = $this->project(Version::usual(), 'passing');
        $project->run(Call::with('--parallel-record=whole.recording'));
        $twins = $this->twins(Version::usual(), 'passing');

        $this->assertMerges($twins, [$project->path('whole.recording')], ['--debug'], 'ATest::testTwo');
        $this->assertSame([], $twins->parallel->notes('ran'));
    }

    /** The first release wrote this recording. If it stops merging, mend the reader and keep the file. */
    public function testARecordingOfVersionOneStillMerges(): void
    {
        $twins = $this->twins(Version::V10, 'recorded-v1')->write('ini/driver.ini', Version::V10->pcov());
        $reports = ['--display-all-issues', '--coverage-clover=logs/clover.xml', ...self::LOGS];

        $this->assertMerges($twins, ['till.recording'], $reports, 'Tests: 6,', ['PHP_INI_SCAN_DIR' => ':ini']);
        $this->assertSame([], $twins->parallel->notes('ran'));
    }

    public static function redShards(): iterable
    {
        return [
            'a crash' => [['crash'], [], 'The worker process was killed'],
            'a death at shutdown' => [['crash'], ['DIE_IN' => 'shutdown'], 'SIGKILL'],
            'a failing shutdown function' => [['shutdown', 'passing'], [], '1 leak found'],
        ];
    }

    #[DataProvider('redShards')]
    public function testARedShardNeverMergesToGreen(array $fixtures, array $environment, string $shows): void
    {
        $recordings = $this->record(Version::usual(), $fixtures, 2, Call::with()->env($environment));
        $outcome = Shards::merge($this->project(Version::usual(), ...$fixtures), $recordings);

        $this->assertFailed($outcome);
        $this->assertStringContainsString($shows, $outcome->stdout . $outcome->stderr);
    }

    public function testMissingAndDoubledRecordingsAreRefused(): void
    {
        [$first, $second, $third] = $this->record(Version::usual(), ['passing'], 3, Call::with());
        copy($second, $copy = $this->sandbox->root . '/copy.recording');

        $this->assertMergeRefused([$first, $third], '2');
        $this->assertMergeRefused([$first, $second, $third, $copy], 'copy.recording');
        $this->assertMergeRefused([$first, $second, 'absent.recording'], 'absent.recording');
        $this->assertMergeRefused([]);
    }

    #[Group('sanitize')]
    public function testDamagedRecordingsAreRefused(): void
    {
        [$first, $second] = $this->record(Version::usual(), ['passing'], 2, Call::with());
        $whole = file_get_contents($second);
        $middle = intdiv(strlen($whole), 2);
        $damaged = [
            'empty' => '',
            'cut in half' => substr($whole, 0, $middle),
            'cut by a byte' => substr($whole, 0, -1),
            'altered' => substr_replace($whole, ~$whole[$middle], $middle, 1),
            'another kind of file' => '<?xml version="1.0"?><testsuites/>',
        ];
        foreach ($damaged as $name => $bytes) {
            Files::write($path = $this->sandbox->root . "/$name", $bytes);
            $this->assertMergeRefused([$first, $path], $name);
        }
    }

    public function testForeignRecordingsAreRefused(): void
    {
        [$first] = $this->record(Version::usual(), ['passing'], 2, Call::with());
        $otherPhpunit = Version::usual() === Version::V10 ? Version::V11 : Version::V10;
        $foreign = [
            $this->record(Version::usual(), ['issues'], 2, Call::with())[1],
            $this->record(Version::usual(), ['passing'], 3, Call::with())[1],
            $this->record(Version::usual(), ['passing'], 2, Call::with('--filter=testOne'))[1],
            $this->record($otherPhpunit, ['passing'], 2, Call::with())[1],
        ];
        foreach ($foreign as $recording) {
            $this->assertMergeRefused([$first, $recording], '.recording');
        }
    }

    public static function edits(): iterable
    {
        return [
            'a class was added' => ['DTest', ['testOne' => '']],
            'a test was added' => ['BTest', ['testOne' => '', 'testNew' => '']],
            'a test was renamed' => ['BTest', ['testRenamed' => '']],
        ];
    }

    #[DataProvider('edits')]
    public function testRecordingsOfAnOlderSuiteAreRefused(string $class, array $methods): void
    {
        $recordings = $this->record(Version::usual(), ['passing'], 2, Call::with());
        $project = $this->project(Version::usual(), 'passing');
        $project->write("tests/$class.php", Source::testClass($class, $methods));
        $outcome = Shards::merge($project, $recordings);

        $this->assertRefused($outcome);
        $this->assertMatchesRegularExpression("/$class|\.recording/", $outcome->messages());
    }

    public function testAShardThatStoppedEarlyIsNotTakenForWhole(): void
    {
        $call = Call::with('--stop-on-skipped')->env(['DEFECT' => 'skipped']);
        $recordings = $this->record(Version::usual(), ['stop-kinds'], 2, $call);

        $this->assertRefused(Shards::merge($this->project(Version::usual(), 'stop-kinds'), $recordings), '.recording');
    }

    /** @return list<string> */
    private function record(Version $version, array $fixtures, int $count, Call $call): array
    {
        $machine = fn (): Project => $this->sandbox->project(
            'm' . str_repeat('é', ++$this->machines),
            $version,
            ...$fixtures,
        );

        return Shards::record(array_map($machine, range(1, $count)), $call);
    }

    private function assertMerges(
        Twins $twins,
        array $recordings,
        array $arguments,
        string $shows,
        array $environment = [],
    ): void {
        $run = $twins->sequential->startSequential(Call::with(...$arguments)->env($environment));
        $merged = Shards::merge($twins->parallel, $recordings, $arguments, $environment);
        $sequential = $run->wait();
        // These are notes of the tests themselves, which a merge must not run.
        array_map(unlink(...), glob($twins->sequential->path('logs/{?,hooked,clean}'), GLOB_BRACE));

        $this->assertSameReport(Comparison::of($twins->sequential, $sequential, $twins->parallel, $merged), $shows);
    }

    private function assertMergeRefused(array $recordings, string ...$words): void
    {
        $outcome = Shards::merge($this->project(Version::usual(), 'passing'), $recordings);

        $this->assertRefused($outcome, ...$words);
        $this->assertStringNotContainsString('OK', $outcome->stdout);
    }
}
