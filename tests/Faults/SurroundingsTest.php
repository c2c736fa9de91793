<?php

declare(strict_types=1);

namespace Tandem\Tests\Faults;

use PHPUnit\Framework\Attributes\DataProvider;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Outcome;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Source;
use Tandem\Tests\Support\Version;

/** In bad surroundings a run works or ends with a clear error, and never reports less in green. */
final class SurroundingsTest extends EndToEnd
{
    public static function temporaryFolders(): iterable
    {
        return [
            'missing' => [Call::with()->env(['TMPDIR' => '/nonexistent'])],
            'unwritable' => [Call::with()->env(['TMPDIR' => '/proc'])],
            'full' => [Call::with()->inShell('ulimit -f 1024; exec "$@"')],
        ];
    }

    #[DataProvider('temporaryFolders')]
    public function testBadTemporaryFolder(Call $call): void
    {
        $project = $this->project(Version::usual());
        Source::add($project, 'AHeadTest', 'Probe::after("finished", 3)');
        foreach (['BTest', 'CTest', 'DTest'] as $class) {
            Source::add($project, $class, 'Probe::note("finished"); $this->markTestSkipped(str_repeat("x", 12 << 20))');
        }

        $this->assertWorksOrExplains($project, $project->run($call->untraced()), 4, '/temporary/');
    }

    public static function descriptorLimits(): iterable
    {
        return [[10], [20], [48]];
    }

    #[DataProvider('descriptorLimits')]
    public function testTooFewDescriptors(int $limit): void
    {
        $project = $this->project(Version::usual());
        for ($number = 0; $number < 12; $number++) {
            Source::add($project, "C{$number}Test");
        }
        $outcome = $project->run(Call::with()->workers(12)->untraced()->inShell("ulimit -n $limit; exec \"\$@\""));

        $this->assertWorksOrExplains($project, $outcome, 12, '/open files|descriptors/i');
    }

    public function testFailedSpawn(): void
    {
        $project = $this->project(Version::V11, 'crash');
        copy(Version::V11->php(), $php = $project->path('php'));
        chmod($php, 0755);
        $project->replace('tests/ACrashingTest.php', "Place::pass('test');", 'unlink(PHP_BINARY); Probe::die();');
        $outcome = $project->start([$php, ...array_slice(Call::with()->parallelCommand(Version::V11), 1)])->wait();

        $this->assertFailed($outcome);
        $this->assertStringContainsString($php, $outcome->stdout . $outcome->messages());
        $this->assertNothingLeft($project);
    }

    public static function supervisors(): iterable
    {
        return [
            'missing' => [null, '/tandem/'],
            'exits at once' => ["#!/bin/sh\nexit 0\n", '/supervisor/'],
            'sends corrupt frames' => ["#!/bin/sh\nyes corrupt | head -c 9999 >&3\ncat <&3 >/dev/null\n", '/./'],
        ];
    }

    #[DataProvider('supervisors')]
    public function testBadSupervisor(?string $program, string $explanation): void
    {
        $project = $this->project(Version::usual(), 'passing');

        $this->assertWorksOrExplains($project, $this->runWithSupervisor($project, $program), 4, $explanation);
    }

    public function testSupervisorOfAnotherVersion(): void
    {
        $project = $this->project(Version::usual(), 'passing');
        $binary = $project->version->binary();
        preg_match('/\d+\.\d+\.\d+/', $project->start([$binary, '--version'])->wait()->stdout, $match);
        $other = preg_replace('/\d/', '9', $match[0]);
        $outcome = $this->runWithSupervisor(
            $project,
            str_replace("$match[0]\0", "$other\0", file_get_contents($binary)),
        );

        $this->assertFailed($outcome);
        $this->assertStringContainsString($other, $outcome->stdout);
        $this->assertStringContainsString($match[0], $outcome->stdout);
        $this->assertNothingLeft($project);
    }

    public static function damages(): iterable
    {
        return [
            'writes to every descriptor' => [
                'foreach (range(3, 20) as $n) { $stream = @fopen("php://fd/$n", "w"); '
                    . '$stream && @fwrite($stream, str_repeat("\xff", 999)); }',
            ],
            'closes every descriptor' => [
                '$c = FFI::cdef("int close(int);"); foreach (range(3, 1100) as $n) $c->close($n)',
            ],
        ];
    }

    #[DataProvider('damages')]
    public function testATestThatDamagesDescriptors(string $code): void
    {
        $project = $this->project(Version::V11, 'passing');
        Source::add($project, 'ADamagingTest', $code);

        $this->assertWorksOrExplains($project, $project->run(Call::with()->untraced()), 5, '/worker/');
    }

    public static function outputFiles(): iterable
    {
        return [['--parallel-trace'], ['--parallel-record']];
    }

    #[DataProvider('outputFiles')]
    public function testUnwritableOutputFile(string $option): void
    {
        $outcome = $this->project(Version::usual(), 'passing')->run(
            Call::with("$option=/proc/absent/file")->untraced(),
        );

        $this->assertFailed($outcome);
        $this->assertStringContainsString('/proc/absent/file', $outcome->stdout . $outcome->messages());
    }

    private function runWithSupervisor(Project $project, ?string $program): Outcome
    {
        $project->write('modules/tandem.so', file_get_contents($project->version->extension()));
        if ($program !== null) {
            $project->write('modules/tandem', $program);
            chmod($project->path('modules/tandem'), 0755);
        }
        $call = Call::with('--parallel=2')->php('-d', 'extension=' . $project->path('modules/tandem.so'));

        return $project->startSequential($call)->wait();
    }

    private function assertWorksOrExplains(Project $project, Outcome $outcome, int $tests, string $explanation): void
    {
        if ($outcome->exitCode === 0) {
            $this->assertSame($tests, $outcome->testCount(), (string) $outcome);
        } else {
            $this->assertLessThan(128, $outcome->exitCode, (string) $outcome);
            $errors = strstr($outcome->stdout, "\nThere w");
            $this->assertMatchesRegularExpression($explanation, $outcome->messages() . $errors, (string) $outcome);
        }
        $this->assertNothingLeft($project);
    }
}
