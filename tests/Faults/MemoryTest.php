<?php

declare(strict_types=1);

namespace Tandem\Tests\Faults;

use PHPUnit\Framework\Attributes\DataProvider;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Source;
use Tandem\Tests\Support\Version;

final class MemoryTest extends EndToEnd
{
    public function testResultsBehindASlowClassWaitOnDisk(): void
    {
        $twins = $this->twins(Version::usual(), 'peak-memory');
        $code = 'for ($i = 0; $i < 1000; $i++) trigger_error("old", E_USER_DEPRECATED); Probe::note("finished")';
        for ($number = 0; $number < 300; $number++) {
            $twins->each(static fn (Project $project) => Source::add($project, "B{$number}Test", $code));
        }

        $this->assertParity($twins, Call::with()->env(['OTHERS' => '300']), 'Tests: 301,');
        $peak = static fn (Project $project, string $whose): int => (int) $project->notes("$whose peak")[0];
        $this->assertLessThan(1.1 * $peak($twins->sequential, 'parent'), $peak($twins->parallel, 'parent'));
        $this->assertLessThan(32 * 1024, $peak($twins->parallel, 'supervisor'));
        $this->assertSame(['600'], array_unique($twins->parallel->notes('spool modes')));
        $this->assertNothingLeft($twins->parallel);
    }

    #[DataProvider('versions')]
    public function testASuiteThatFitsTheMemoryLimitStillFits(Version $version): void
    {
        // Each test leaves a cycle behind, so this fails wherever cycles are not collected.
        $provider = 'public static function sets(): array { return array_fill(0, 200, []); }'
            . '#[PHPUnit\Framework\Attributes\DataProvider("sets")]';
        $garbage = 'for ($i = 0; $i < 500; $i++) { $a = new stdClass(); $a->a = $a; $a->b = str_repeat("x", 1000); }';
        $twins = $this->twins($version)
            ->write('tests/CycleTest.php', Source::testClass('CycleTest', ['testIt' => $garbage], more: $provider));

        $this->assertParity($twins, Call::with()->php('-d', 'memory_limit=64M'), 'OK (200 tests');
    }

    public static function recyclings(): iterable
    {
        return ['by option' => [['--parallel-recycle=2'], []], 'by tandem.json' => [[], ['recycle' => 2]]];
    }

    #[DataProvider('recyclings')]
    public function testRecyclingReplacesLeakingWorkers(array $options, array $settings): void
    {
        $project = $this->project(Version::usual());
        $project->configure(['parallel' => 2] + $settings);
        $code = 'Probe::meet("both"); $GLOBALS["leak"][] = str_repeat("x", 20 << 20);'
            . 'Probe::note("tokens", Probe::token()); Probe::note("processes", getenv("UNIQUE_TEST_TOKEN"))';
        for ($number = 0; $number < 20; $number++) {
            Source::add($project, "Leak{$number}Test", $code);
        }

        $this->assertExitCode(0, $project->run(Call::with(...$options)->php('-d', 'memory_limit=128M')));
        $this->assertEqualsCanonicalizing(['1', '2'], array_unique($project->notes('tokens')));
        $this->assertCount(20, $project->notes('processes'));
        $this->assertSame(2, max(array_count_values($project->notes('processes'))));
    }

    public function testSixtyFourWorkers(): void
    {
        $twins = $this->twins(Version::usual());
        for ($number = 0; $number < 64; $number++) {
            $twins->each(
                static fn (Project $project) => Source::add($project, "C{$number}Test", 'Probe::meet("all", 64)'),
            );
        }

        $this->assertSame(
            range(1, 64),
            $this->assertParity($twins, Call::with()->workers(64), 'OK (64')->trace->slots(),
        );
    }
}
