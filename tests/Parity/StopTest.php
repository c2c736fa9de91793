<?php

declare(strict_types=1);

namespace Tandem\Tests\Parity;

use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\Attributes\Group;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Version;

/** A stopped run reports what a sequential one does, wherever the workers had got to. */
final class StopTest extends EndToEnd
{
    private const KINDS = ['failure', 'error', 'warning', 'notice', 'deprecation', 'skipped', 'incomplete', 'risky'];

    public static function stops(): iterable
    {
        foreach (self::KINDS as $kind) {
            yield from self::onVersions([$kind => [$kind, "--stop-on-$kind"]]);
            yield from self::onVersions(["third $kind" => [$kind, "--stop-on-$kind=3"]], Version::V13);
        }
        yield from self::onVersions(['defect' => ['risky', '--stop-on-defect']]);
        foreach ([2, 4] as $count) {
            yield from self::onVersions(["defect $count" => ['error', "--stop-on-defect=$count"]], Version::V13);
        }
    }

    #[DataProvider('stops')]
    public function testStop(Version $version, string $defect, string $option): void
    {
        $call = Call::with($option, '--log-events-text=logs/events.txt', '--log-junit=logs/junit.xml')
            ->env(['DEFECT' => $defect])->workers(4);

        $this->assertParity($this->twins($version, 'stop-kinds'), $call, 'Execution Aborted');
    }

    #[DataProvider('versions')]
    #[Group('sanitize')]
    public function testALaterFailureThatHappensFirstIsNotReported(Version $version): void
    {
        $call = Call::with('--stop-on-failure', '--log-events-text=logs/events.txt')->workers(3);

        $this->assertParity($this->twins($version, 'stop-race'), $call, 'Tests: 2, Assertions: 2, Failures: 1.');
    }

    #[DataProvider('versions')]
    public function testRunningUnitsTearDownAndNoNewOneStarts(Version $version): void
    {
        $twins = $this->twins($version, 'stop-halt');
        // The failing test's worker takes units until the parent has seen the failure, so the first waits for the halt.
        $changes = [
            'B runs' => 'others',
            "note('B tore down');" => "note('others tore down'); Probe::after('B tore down');",
        ];
        $long = $twins->parallel->read('tests/BLongTest.php');
        foreach (['CTest', 'DTest', 'ETest', 'FTest'] as $class) {
            $twins->write("tests/$class.php", strtr($long, ['BLongTest' => $class] + $changes));
        }

        $this->assertParity($twins, Call::with('--stop-on-failure'), 'Tests: 1,');
        $this->assertCount(1, $twins->parallel->notes('B tore down'));
        $this->assertLessThan(600, count($twins->parallel->notes('B runs')));
        $this->assertLessThanOrEqual(1, count($twins->parallel->notes('others tore down')));
        $this->assertNothingLeft($twins->parallel);
    }
}
