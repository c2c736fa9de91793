<?php

declare(strict_types=1);

namespace Tandem\Tests\Cli;

use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\Attributes\Group;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Files;
use Tandem\Tests\Support\Outcome;
use Tandem\Tests\Support\Process;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Version;

/**
 * In each suite, BlockerTest holds one of two workers until VictimTest has run, so the other worker runs all the
 * classes between them, in order.
 */
final class BisectTest extends EndToEnd
{
    private const POLLUTE = '$GLOBALS["dirty"][] = static::class;';
    private const CLEAN = 'self::assertArrayNotHasKey("dirty", $GLOBALS);';

    #[DataProvider('versions')]
    #[Group('sanitize')]
    public function testNamesThePolluterAndWritesNothingIntoTheProject(Version $version): void
    {
        $project = $this->suite($version, 5, [2 => self::POLLUTE], self::CLEAN);
        $logging = '<logging><junit outputFile="logs/j.xml"/><testdoxText outputFile="logs/t.txt"/></logging>';
        $project->replace('phpunit.xml', '<testsuites>', "$logging<testsuites>");
        $this->failOnce($project);
        $written = static fn (): array => [Files::read($project->path('logs')), Files::read($project->path('.cache'))];
        $before = $written();

        $outcome = $this->bisect($project);

        $this->assertVerdict($project, $outcome, 'is polluted by this class', 'Class002Test');
        $this->assertSame($before, $written());
        $this->assertNothingLeft($project);
        $this->assertStringEndsWith(
            "  php vendor/bin/phpunit --order-by=default tests/Class002Test.php tests/VictimTest.php\n",
            $outcome->stdout,
        );
    }

    public static function polluters(): iterable
    {
        yield 'one' => [[137], 5];
        yield 'a pair that fails only together' => [[23, 171], 10];
    }

    #[DataProvider('polluters')]
    public function testNarrowsDown200Classes(array $polluters, int $mostRounds): void
    {
        $victim = 'self::assertLessThan(' . count($polluters) . ', count($GLOBALS["dirty"] ?? []));';
        $project = $this->suite(Version::usual(), 200, array_fill_keys($polluters, self::POLLUTE), $victim);

        $outcome = $this->bisect($this->failOnce($project));

        $this->assertVerdict($project, $outcome, 'is polluted by', ...array_map(self::className(...), $polluters));
        $this->assertSame(1, preg_match('/narrowed down in (\d+) rounds/', $outcome->stderr, $rounds));
        $this->assertLessThanOrEqual($mostRounds, (int) $rounds[1]);
    }

    public function testFindsWhatMakesATestCrash(): void
    {
        $project = $this->suite(Version::usual(), 3, [1 => self::POLLUTE], 'empty($GLOBALS["dirty"]) || exit(0);');

        $outcome = $this->bisect($this->failOnce($project));

        $this->assertExitCode(0, $outcome);
        $this->assertSame(['Class001Test'], self::named($outcome));
    }

    #[DataProvider('versions')]
    public function testFindsWhatBreaksABeforeClassMethod(Version $version): void
    {
        $project = $this->suite($version, 3, [1 => self::POLLUTE], '');
        $hook = 'public static function setUpBeforeClass(): void { \Probe::note("victim"); ' . self::CLEAN . ' }';
        $project->replace('tests/VictimTest.php', 'public function', "$hook public function");

        $this->assertVerdict($project, $this->bisect($this->failOnce($project)), 'is polluted by', 'Class001Test');
    }

    #[DataProvider('versions')]
    public function testFollowsOneDataSet(Version $version): void
    {
        $victim = 'self::assertTrue(func_get_arg(0)); ' . self::CLEAN;
        $project = $this->suite($version, 1, [1 => self::POLLUTE], $victim);
        $rows = 'public static function rows(): array { return [[false], "a <b>" => [true]]; }'
            . '#[\PHPUnit\Framework\Attributes\DataProvider("rows")] public function testIt(bool $fine)';
        // Larger classes start first, so all get as many tests.
        foreach (['Blocker', 'Class001', 'Victim'] as $class) {
            $project->replace("tests/{$class}Test.php", 'public function testIt()', $rows);
        }
        $this->failOnce($project);

        $this->assertVerdict($project, $this->bisect($project, 'VictimTest::testIt#0'), 'runs alone too');
        $named = $this->bisect($project, 'VictimTest::testIt with data set "a <b>"');
        $this->assertVerdict($project, $named, 'is polluted by', 'Class001Test');
    }

    public function testSaysThatATestFailsAlone(): void
    {
        $project = $this->suite(Version::usual(), 2, [], 'self::fail();');

        $this->assertVerdict($project, $this->bisect($this->failOnce($project)), 'fails when its class runs alone too');
    }

    public function testNamesTheClassThatATestNeeds(): void
    {
        $project = $this->suite(Version::usual(), 4, [], 'self::assertArrayHasKey("dirty", $GLOBALS);', self::POLLUTE);

        $this->assertVerdict($project, $this->bisect($this->failOnce($project)), 'It relies on', 'BlockerTest');
    }

    public function testSuspectsWhatRanAtTheSameTime(): void
    {
        $victim = '\Probe::after("held"); self::assertFileDoesNotExist("var/shared");';
        $project = $this->suite(Version::usual(), 2, [], $victim, 'touch("var/shared"); \Probe::note("held");');
        $this->failOnce($project);
        unlink($project->path('var/shared'));

        $outcome = $this->bisect($project);

        $this->assertExitCode(1, $outcome);
        $this->assertStringContainsString('#[Tandem\Lock(', $outcome->stdout);
        $this->assertSame(['BlockerTest'], self::named($outcome));
    }

    public function testSaysThatASplitClassMustStayWhole(): void
    {
        $project = $this->project(Version::usual());
        $this->writeClass($project, 'VictimTest', self::POLLUTE . '\Probe::after("victim");');
        $second = 'public function testOther(): void { \Probe::note("victim");'
            . 'self::assertNotEmpty($GLOBALS["dirty"]); }';
        $project->replace('tests/VictimTest.php', "}\n", "} $second\n");
        $this->assertFailed($project->run(Call::with()->tandem('--parallel-unit=method')));

        $this->assertVerdict($project, $this->bisect($project, 'testOther'), 'needs other tests of its class');
    }

    public function testBlamesNoClassForLeftoversOnDiskUntilSetupRemovesThem(): void
    {
        $file = '"var/rows-" . getenv("TEST_TOKEN")';
        $project = $this->suite(Version::usual(), 6, [3 => "touch($file);"], "self::assertFileDoesNotExist($file);");
        $this->failOnce($project)->start(['sh', '-c', 'rm var/rows-*'])->wait();

        $unstable = $this->bisect($project);
        $project->configure(['setup' => 'rm -f var/rows-$TEST_TOKEN; echo >>var/up', 'teardown' => 'echo >>var/down']);
        $outcome = $this->bisect($project);

        $this->assertExitCode(1, $unstable);
        $this->assertStringContainsString('different results in identical trials', $unstable->stdout);
        $this->assertVerdict($project, $outcome, 'is polluted by', 'Class003Test');
        $this->assertSame($project->read('var/up'), $project->read('var/down'));
    }

    public function testPrintsTheTokenIfTheFailureNeedsIt(): void
    {
        $project = $this->suite(Version::usual(), 1, [], 'self::assertFalse(getenv("TEST_TOKEN"));');

        $this->assertVerdict($project, $this->bisect($this->failOnce($project)), "needs a worker's variables");
    }

    public function testCleansUpWhenInterrupted(): void
    {
        $victim = 'if (is_file("tandem.json")) { \Probe::note("trial"); \Probe::await("never"); } self::fail();';
        $project = $this->failOnce($this->suite(Version::usual(), 1, [], $victim));
        $project->configure(['teardown' => 'echo done >>var/down']);
        $bisect = $this->startBisect($project, 'VictimTest');
        $project->await('trial');

        $bisect->signalGroup(SIGINT);

        $this->assertExitCode(130, $bisect->wait());
        $this->assertSame(['done'], $project->notes('down'));
        $this->assertNothingLeft($project);
    }

    public function testRefusesWhatItCannotBisect(): void
    {
        $project = $this->suite(Version::usual(), 2, [], 'self::fail();');
        $this->assertRefused($this->bisect($project), '--parallel');
        $this->failOnce($project);

        $unknown = $this->bisect($project, 'NoSuchTest::testIt');
        $this->assertRefused($unknown, 'NoSuchTest::testIt', 'is not among');
        $this->assertStringContainsString('App\VictimTest::testIt', $unknown->stderr);
        $this->assertRefused($this->bisect($project, 'VictimTest', '--log-junit=logs/j.xml'), '--log-junit');
        $this->assertRefused($this->bisect($project, 'VictimTest', 'tests/Class001Test.php'), 'leave paths out');
        $this->assertRefused($this->bisect($project, 'VictimTest', '--no-such-option'), 'does not start');
        $this->assertRefused($this->bisect($project, 'VictimTest', '--filter=nothing'), 'never reached');
        $project->configure(['setup' => 'exit 3']);
        $this->assertRefused($this->bisect($project), 'setup', 'status 3');
        unlink($project->path('tests/VictimTest.php'));
        $this->assertRefused($this->bisect($project), 'VictimTest.php is gone');
    }

    private static function className(int $number): string
    {
        return sprintf('Class%03dTest', $number);
    }

    /** @param array<int, string> $bodies The code of some of the classes, which count from 1. */
    private function suite(Version $version, int $classes, array $bodies, string $victim, string $blocker = ''): Project
    {
        $project = $this->project($version);
        $this->writeClass($project, 'BlockerTest', "$blocker \\Probe::note('blocking'); \\Probe::after('victim');");
        foreach (range(1, $classes) as $number) {
            $body = $bodies[$number] ?? '';
            $this->writeClass($project, self::className($number), "\\Probe::after('blocking'); $body");
        }
        $this->writeClass($project, 'VictimTest', "\\Probe::note('victim'); $victim");

        return $project;
    }

    private function writeClass(Project $project, string $name, string $body): void
    {
        $project->write("tests/$name.php", <<<PHP
            <?php namespace App;
            final class $name extends \PHPUnit\Framework\TestCase {
                public function testIt(): void { $body self::assertTrue(true); }
            }
            PHP);
    }

    private function failOnce(Project $project): Project
    {
        $this->assertFailed($project->run(Call::with()));

        return $project;
    }

    private function startBisect(Project $project, string $test, string ...$arguments): Process
    {
        $command = ['tandem', 'bisect', $test, '--', '--parallel=2', ...$arguments];

        return $project->start($command, Installed::onPath($project));
    }

    private function bisect(Project $project, string $test = 'App\VictimTest::testIt', string ...$arguments): Outcome
    {
        return $this->startBisect($project, $test, ...$arguments)->wait();
    }

    private static function named(Outcome $outcome): array
    {
        preg_match_all('/^  App\\\\(\w+)$/m', $outcome->stdout, $classes);

        return $classes[1];
    }

    /** Also runs the printed command, under a PHP that has no Tandem. */
    private function assertVerdict(Project $project, Outcome $outcome, string $words, string ...$classes): void
    {
        $this->assertExitCode(0, $outcome);
        $this->assertStringContainsString($words, $outcome->stdout);
        $this->assertSame($classes, self::named($outcome), (string) $outcome);

        $command = strrchr(rtrim($outcome->stdout), "\n") . ' --cache-directory=var/cache --no-logging';
        $plain = $project->start(['sh', '-c', $command], Installed::onPath($project))->wait();
        $this->assertFailed($plain);
        $this->assertStringContainsString('1) App\VictimTest', $plain->stdout);
    }
}
