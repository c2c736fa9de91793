<?php

declare(strict_types=1);

namespace Tandem\Tests\Parity;

use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\Attributes\Group;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Outcome;
use Tandem\Tests\Support\Version;

/** PHPUnit extensions that prepare state hear of tests in the worker, and those that report in the parent. */
final class ExtensionTest extends EndToEnd
{
    #[DataProvider('versions')]
    #[Group('sanitize')]
    public function testPreparingAndReportingExtensionsWorkUnchanged(Version $version): void
    {
        $comparison = $this->assertParity($this->twins($version, 'extensions'), Call::with(), 'the sleeper slept');

        $this->assertExitCode(0, $comparison->parallel);
    }

    public static function placements(): iterable
    {
        return self::onVersions([
            'worker' => ['worker', ['worker' => 4]],
            'parent' => ['parent', ['parent' => 4]],
            'both' => ['both', ['parent' => 4, 'worker' => 4]],
            'default' => [null, ['parent' => 4, 'worker' => 4]],
        ]);
    }

    #[DataProvider('placements')]
    public function testPlacement(Version $version, ?string $placement, array $heard): void
    {
        $twins = $this->twins($version, 'passing', 'witness');
        if ($placement !== null) {
            $twins->parallel->configure(['extensions' => ['Witness' => $placement]]);
        }
        $call = Call::with('--log-events-text=logs/events.txt')->env(['TANDEM_EXPLAIN' => '1']);
        $messages = $this->assertParity($twins, $call, 'OK (4 tests')->parallel->messages();

        $this->assertEquals($heard, array_count_values($twins->parallel->notes('heard')));
        $this->assertStringContainsString('tandem: extension Witness: ' . ($placement ?? 'both'), $messages);
    }

    #[DataProvider('versions')]
    public function testAThrowingSubscriberIsReportedOnce(Version $version): void
    {
        $call = Call::with()->env(['WITNESS' => 'throws']);
        $comparison = $this->twins($version, 'passing', 'witness')->compare($call);
        $warnings = static fn (Outcome $outcome): int => substr_count($outcome->stdout, 'the subscriber threw');

        // The warning holds the stack that led to the subscriber, which differs in a replay.
        $this->assertGreaterThan(0, $warnings($comparison->sequential));
        $this->assertSame(
            $warnings($comparison->sequential),
            $warnings($comparison->parallel),
            "$comparison->parallel",
        );
        $this->assertExitCode($comparison->sequential->exitCode, $comparison->parallel);
        $this->assertSame(4, $comparison->trace->tests());
    }

    #[DataProvider('versions')]
    public function testAMistypedPlacementIsRefused(Version $version): void
    {
        $project = $this->project($version, 'passing', 'witness');
        $project->configure(['extensions' => ['Whitness' => 'worker']]);

        $this->assertRefused($project->run(Call::with()), 'tandem.json', 'Whitness');
        $this->assertNothingLeft($project);
        $this->assertExitCode(0, $project->run(Call::with('--no-extensions')));
    }

    public static function moments(): iterable
    {
        return self::onVersions(['after a class' => ['suite', 'both'], 'at the end' => ['end', 'worker']]);
    }

    #[DataProvider('moments')]
    public function testASubscriberThatThrowsOutsideAnyTestFailsTheRun(Version $version, string $at, string $side): void
    {
        $twins = $this->twins($version, 'leak-check');
        $twins->parallel->configure(['extensions' => ['LeakCheck' => $side]]);
        $comparison = $twins->compare(Call::with()->env(['CHECK_AT' => $at]));

        $this->assertExitCode(1, $comparison->sequential);
        $this->assertExitCode(1, $comparison->parallel);
        $this->assertSame(1, substr_count($comparison->parallel->stdout, 'a test left something open'));
        $this->assertSame(1, $comparison->trace->tests());
    }

    public function testWhatASubscriberOwnsLivesInWorkersThatDoNotCallIt(): void
    {
        $this->assertParity($this->twins(Version::usual(), 'leak-check'), Call::with(), 'OK (1 test');
    }
}
