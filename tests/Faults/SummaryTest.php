<?php

declare(strict_types=1);

namespace Tandem\Tests\Faults;

use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\Attributes\TestWith;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Outcome;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Source;
use Tandem\Tests\Support\Version;

/** A run that fails outside any test says so in its summary, and tells the cause once. */
final class SummaryTest extends EndToEnd
{
    private const CAUSE = 'the database is away';

    public static function outputs(): iterable
    {
        yield from self::onVersions([
            'the default' => [[], '/^ERRORS!\nTests: 1,/m'],
            'TestDox' => [['--testdox'], '/^ERRORS!\nTests: 1,/m'],
            'no results' => [['--no-results'], '/^Time: /m'],
            'no output' => [['--no-output'], '/^$/'],
        ]);
        yield from self::onVersions(['compact' => [['--compact'], '/^ERRORS \(1 test,/m']], Version::V13);
    }

    #[DataProvider('outputs')]
    public function testAWorkerThatCannotStart(Version $version, array $options, string $stdout): void
    {
        $project = $this->failingInWorkers($version, 'throw new Exception("' . self::CAUSE . '")');
        Source::add($project, 'ATest');

        $outcome = $project->run(Call::with('--log-junit=logs/junit.xml', ...$options));

        // Compact output also has it as a warning, for the sake of extensions that replace the progress.
        $this->assertTold($outcome, $stdout, $options === ['--compact'] ? 2 : 1);
        $this->assertStringContainsString(self::CAUSE, $project->read('logs/junit.xml'));
    }

    #[DataProvider('outputs')]
    public function testAFailedTeardown(Version $version, array $options, string $stdout): void
    {
        $project = $this->project($version);
        $project->configure(['teardown' => 'echo ' . self::CAUSE . '; exit 3']);
        Source::add($project, 'ATest');

        $this->assertTold($project->run(Call::with(...$options)), $stdout);
    }

    #[DataProvider('versions')]
    public function testTestDoxHidesNoCauseBehindAPhptTest(Version $version): void
    {
        $project = $this->failingInWorkers($version, 'die("' . self::CAUSE . '")');
        $project->write('tests/a.phpt', "--TEST--\nA\n--FILE--\n<?php echo 1;\n--EXPECT--\n1\n");

        $this->assertTold($project->run(Call::with('--testdox', 'tests/a.phpt')), '/^ERRORS!/m');
    }

    #[TestWith([Version::V11, 'replaceOutput', [], '/^$/'])]
    #[TestWith([Version::V13, 'replaceProgressOutput', ['--compact'], '/^ERRORS /m'])]
    public function testAnExtensionThatReplacesOutputHidesNoCause(
        Version $version,
        string $method,
        array $options,
        string $stdout,
    ): void {
        $project = $this->failingInWorkers($version, 'die("' . self::CAUSE . '")');
        Source::add($project, 'ATest');
        $project->write('boot/Silent.php', <<<PHP
            <?php
            final class Silent implements PHPUnit\Runner\Extension\Extension
            {
                public function bootstrap(\$configuration, \$facade, \$parameters): void { \$facade->$method(); }
            }
            PHP);

        $this->assertTold($project->run(Call::with('--extension=Silent', ...$options)), $stdout);
    }

    private function failingInWorkers(Version $version, string $code): Project
    {
        $project = $this->project($version);
        $project->write('boot/fail.php', "<?php Probe::inWorker() && $code;");

        return $project;
    }

    private function assertTold(Outcome $outcome, string $stdout, int $times = 1): void
    {
        $this->assertExitCode(2, $outcome);
        $this->assertSame($times, substr_count($outcome->stdout . $outcome->stderr, self::CAUSE), (string) $outcome);
        $this->assertMatchesRegularExpression($stdout, $outcome->stdout);
        $this->assertDoesNotMatchRegularExpression('/^OK|There were 0/m', $outcome->stdout);
    }
}
