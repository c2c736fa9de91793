<?php

declare(strict_types=1);

namespace Tandem\Tests\Resources;

use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\Attributes\Group;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Source;
use Tandem\Tests\Support\Version;

/** What one worker takes at a time. */
final class UnitTest extends EndToEnd
{
    #[DataProvider('versions')]
    #[Group('sanitize')]
    public function testMethodUnitsSpreadAClass(Version $version): void
    {
        $call = Call::with('--log-junit=logs/junit.xml', '--log-events-text=logs/events.txt')
            ->tandem('--parallel-unit=method')->env(['SPREAD' => '1']);
        $trace = $this->assertParity($this->twins($version, 'units'), $call, 'Tests: 122,')->trace;

        $this->assertSame([1, 2], $trace->slots('ASpreadTest'));
        $this->assertCount(1, $trace->parts('CHookedTest'));
    }

    public static function suites(): iterable
    {
        return self::onVersions([
            'outcomes' => ['outcomes', ['--testdox'], null],
            'dependencies' => ['depends', [], null],
            'hooks' => ['hooks', [], 4],
            'a stop' => ['units', ['--stop-on-failure'], null],
        ]);
    }

    #[DataProvider('suites')]
    public function testMethodUnitsGiveTheSameReport(
        Version $version,
        string $fixture,
        array $arguments,
        ?int $tests,
    ): void {
        $call = Call::with('--log-events-text=logs/events.txt', ...$arguments)->tandem('--parallel-unit=method');

        $this->assertParity($this->twins($version, $fixture), $call->workers(3), 'Test Passed', $tests);
    }

    #[DataProvider('versions')]
    public function testAFailureEarlierInTheClassCountsForDependencies(Version $version): void
    {
        $call = Call::with()->tandem('--parallel-unit=method', '--parallel-recycle=1');

        $this->assertParity($this->twins($version, 'depends-after-failure'), $call, 'Tests: 4,');
    }

    #[DataProvider('versions')]
    public function testSplittableSpreadsAClassWithHooks(Version $version): void
    {
        $twins = $this->twins($version, 'units')->each(static function (Project $project): void {
            $base = '#[Tandem\Splittable] abstract class Base extends TestCase { '
                . 'public static function setUpBeforeClass(): void { Probe::note("hook", Probe::token()); } }';
            $project->replace(
                'tests/ASpreadTest.php',
                'final class ASpreadTest extends TestCase',
                "$base final class ASpreadTest extends Base",
            );
        });
        $call = Call::with('--log-junit=logs/junit.xml', '--log-events-text=logs/events.txt')->env(['SPREAD' => '1']);
        $trace = $this->assertParity($twins, $call, 'Tests: 122,')->trace;

        $this->assertEqualsCanonicalizing(['1', '2'], array_unique($twins->parallel->notes('hook')));
        $this->assertCount(1, $trace->slots('BChainTest'));
    }

    #[DataProvider('versions')]
    public function testSuiteUnitsKeepANamedSuiteOnOneWorker(Version $version): void
    {
        $twins = $this->twins($version, 'generated');
        $twins->parallel->configure(['unit' => 'suite']);
        foreach (['one' => ['ATest', 'BTest', 'CTest'], 'two' => ['DTest', 'ETest']] as $suite => $classes) {
            foreach ($classes as $class) {
                $code = "Probe::meet('both'); Probe::note('$suite', Probe::token()); Probe::log('$suite', '$class')";
                $twins->write("tests/$suite/$class.php", Source::testClass($class, ['testIt' => $code]));
            }
        }

        $this->assertParity($twins, Call::with('--debug')->workers(4), inWorkers: 5);
        $this->assertCount(1, array_unique($twins->parallel->notes('one')));
        $this->assertCount(1, array_unique($twins->parallel->notes('two')));
    }
}
