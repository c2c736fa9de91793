<?php

declare(strict_types=1);

namespace Tandem\Tests\Faults;

use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\Attributes\Group;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Source;
use Tandem\Tests\Support\Version;
use Tandem\Tests\Support\Wait;

#[Group('slow')]
final class HangTest extends EndToEnd
{
    public static function hangs(): iterable
    {
        yield from self::onVersions(['asleep' => ['sleep', 'getStuck']]);
        yield 'in a loop' => [Version::usual(), 'loop', 'getStuck'];
        yield 'waiting for a child' => [Version::usual(), 'child', ''];
        yield 'deaf to signals' => [Version::usual(), 'deaf', ''];
    }

    #[DataProvider('hangs')]
    public function testTimeoutEndsTheTestAndGoesOn(Version $version, string $hang, string $stack): void
    {
        $project = $this->project($version, 'hang');
        $outcome = $project->run(
            Call::with('--log-junit=logs/junit.xml', '--parallel-timeout=5')->env(['HANG' => $hang]),
        );

        $this->assertExitCode(2, $outcome);
        $this->assertStringContainsString('Tests: 3, Assertions: 2, Errors: 1.', $outcome->stdout);
        $error = $project->junit()->errors['HangingTest::testHangs'];
        $this->assertStringContainsString('The worker process ran longer than the timeout of 5 seconds', $error);
        $this->assertStringContainsString($stack, $error);
        $this->assertNothingLeft($project);
    }

    public function testTimeoutEndsAClassHook(): void
    {
        $project = $this->project(Version::usual(), 'passing');
        $hook = 'public static function setUpBeforeClass(): void { sleep(600); }';
        $project->write('tests/HookTest.php', Source::testClass('HookTest', ['testIt' => ''], more: $hook));
        $project->configure(['timeout' => 5]);
        $outcome = $project->run(Call::with());

        $this->assertExitCode(2, $outcome);
        $this->assertSame(1, substr_count($outcome->stdout, 'ran longer than the timeout'), (string) $outcome);
    }

    public function testTimeoutCountsForEachTest(): void
    {
        $project = $this->project(Version::usual());
        $methods = array_fill_keys(array_map(static fn (int $n): string => "test$n", range(1, 15)), 'usleep(400000)');
        $project->write('tests/SteadyTest.php', Source::testClass('SteadyTest', $methods));

        $this->assertExitCode(0, $project->run(Call::with('--parallel-timeout=5')));
    }

    public function testATestThatRunsForAMinuteIsNamed(): void
    {
        $run = $this->project(Version::usual(), 'hang')->startParallel(Call::with()->untraced());
        Wait::until('Tandem speaks', static fn (): bool => str_ends_with($run->stderr(), "\n"));

        $this->assertMatchesRegularExpression('/^tandem: .*HangingTest::testHangs/', $run->stderr());
        $this->assertTrue($run->running());
    }
}
