<?php

declare(strict_types=1);

namespace Tandem\Tests\Resources;

use PHPUnit\Framework\Attributes\DataProvider;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Source;
use Tandem\Tests\Support\Version;

/** The setup and teardown commands run once for each slot, around its work. */
final class SetupTest extends EndToEnd
{
    private const COMMANDS = [
        'setup' => 'echo chatter; echo setup >> "var/slot-$TEST_TOKEN"',
        'teardown' => 'echo teardown >> "var/slot-$TEST_TOKEN"',
    ];

    public static function runs(): iterable
    {
        return [
            'passing' => ['', [], 0],
            'failing' => ['$this->fail()', [], 1],
            'stopping' => ['$this->fail()', ['--stop-on-failure'], 1],
            'crashing' => ['Probe::die()', [], 2],
            'recycling' => ['', ['--parallel-recycle=1'], 0],
        ];
    }

    #[DataProvider('runs')]
    public function testOncePerSlot(string $code, array $arguments, int $exitCode): void
    {
        $project = $this->project(Version::usual());
        $project->configure(self::COMMANDS);
        foreach (['ATest', 'BTest', 'CTest', 'DTest'] as $class) {
            Source::add($project, $class, "Probe::note('slot-' . Probe::token(), 'test'); Probe::meet('both'); $code");
        }
        $outcome = $project->run(Call::with(...$arguments));

        $this->assertExitCode($exitCode, $outcome);
        $this->assertStringNotContainsString('chatter', $outcome->stdout);
        foreach (['slot-1', 'slot-2'] as $slot) {
            $this->assertMatchesRegularExpression('/^setup( test)+ teardown$/', implode(' ', $project->notes($slot)));
        }
    }

    public function testOnlySlotsThatAreUsed(): void
    {
        $project = $this->project(Version::usual(), 'passing');
        $project->configure(self::COMMANDS);

        $this->assertExitCode(0, $project->run(Call::with('--filter=BTest')->workers(8)));
        $this->assertSame([$project->path('var/slot-1')], glob($project->path('var/slot-*')));
    }

    public function testAFailingSetupStopsTheRunWithItsOutput(): void
    {
        $project = $this->project(Version::usual(), 'passing');
        $project->configure(['setup' => 'echo no database; echo refused >&2; exit 3'] + self::COMMANDS);
        $outcome = $project->run(Call::with());

        $this->assertFailed($outcome);
        $this->assertMatchesRegularExpression(
            '/^\W*(tandem: +)?no database\n.*refused$/m',
            $outcome->stderr . $outcome->stdout,
        );
        $this->assertSame([], $project->notes('ran'));
        $this->assertSame(['teardown'], $project->notes('slot-1'));
        $this->assertNothingLeft($project);
    }

    public function testAFailingTeardownFailsTheRun(): void
    {
        $project = $this->project(Version::usual(), 'passing');
        $project->configure(['teardown' => 'echo still in "use"; exit 3']);
        $outcome = $project->run(Call::with());

        $this->assertFailed($outcome);
        $this->assertStringContainsString('still in use', $outcome->stderr . $outcome->stdout);
    }
}
