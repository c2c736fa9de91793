<?php

declare(strict_types=1);

namespace Tandem\Tests\Faults;

use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\Attributes\Group;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\Comparison;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Proc;
use Tandem\Tests\Support\Process;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Source;
use Tandem\Tests\Support\Version;
use Tandem\Tests\Support\Wait;

/** However a run is ended from outside, it is not green, it tears down, and it leaves nothing behind. */
final class SignalTest extends EndToEnd
{
    public static function interruptions(): iterable
    {
        return self::onVersions([
            'Ctrl-C' => [SIGINT, true],
            'TERM' => [SIGTERM, false],
            'TERM to the group' => [SIGTERM, true],
        ]);
    }

    #[DataProvider('interruptions')]
    public function testEndsAsSequentialPhpunitDoes(Version $version, int $signal, bool $toGroup): void
    {
        $twins = $this->twins($version, 'signals');
        $parallel = $this->held($twins->parallel, Call::with());
        $sequential = $twins->sequential->startSequential(Call::with());
        $twins->sequential->await('held');
        foreach ([$parallel, $sequential] as $run) {
            $toGroup ? $run->signalGroup($signal) : $run->signal($signal);
        }
        if ($signal === SIGINT && $version->atLeast(Version::V13)) {
            // This PHPUnit lets the running test finish. The workers must hear of the signal before it does.
            $twins->each(static fn (Project $project) => $project->await('signalled'));
            $twins->write('var/release', "yes\n");
        }
        $comparison = Comparison::of($twins->sequential, $sequential->wait(), $twins->parallel, $parallel->wait());

        $this->assertSameReport($comparison);
        $this->assertCleanedUp($twins->parallel);
    }

    #[DataProvider('versions')]
    public function testASecondInterruptKills(Version $version): void
    {
        $project = $this->project($version, 'signals');
        $run = $this->held($project, Call::with()->env(['STUBBORN' => '1']));
        $run->signalGroup(SIGINT);
        $project->await('signalled');
        if (!$version->atLeast(Version::V13)) {
            // The other worker dies of the first signal, and the second would also kill its running teardown.
            $project->await('teardown');
        }
        $run->signalGroup(SIGINT);

        $this->assertFailed($run->wait());
        $this->assertCleanedUp($project);
    }

    public function testATestThatInterruptsItsOwnProcess(): void
    {
        $methods = ['testInterrupts' => 'posix_kill(getmypid(), SIGINT)', 'testNext' => ''];
        $twins = $this->twins(Version::V13, 'passing')
            ->write('tests/BInterruptingTest.php', Source::testClass('BInterruptingTest', $methods));

        $this->assertParity($twins, Call::with(), 'interrupted by a signal');
    }

    public function testKilledParent(): void
    {
        $project = $this->project(Version::usual(), 'signals');
        $run = $this->held($project, Call::with()->env(['STUBBORN' => '1', 'CHILD' => '1']));
        $run->signal(SIGKILL);

        $this->assertFailed($run->wait());
        $this->assertCleanedUp($project);
    }

    #[DataProvider('versions')]
    public function testKilledSupervisor(Version $version): void
    {
        $project = $this->project($version, 'signals');
        $run = $this->held($project, Call::with()->env(['STUBBORN' => '1', 'CHILD' => '1'])->untraced());
        posix_kill($project->supervisor() ?? $this->fail('There is no supervisor.'), SIGKILL);
        $outcome = $run->wait();

        $this->assertFailed($outcome);
        $this->assertStringContainsString('supervisor', $outcome->stdout . $outcome->messages());
        $this->assertNothingLeft($project);
    }

    #[DataProvider('versions')]
    public function testClosedStdout(Version $version): void
    {
        $project = $this->project($version, 'signals');
        $reader = '{ read -r -d I; exec <&-; echo yes > var/release; }';

        $this->assertFailed($project->run(Call::with()->inShell("\"\$@\" | $reader; exit \${PIPESTATUS[0]}")));
        $this->assertNothingLeft($project);
    }

    public function testStandardStreamsThatAreClosedFromTheStart(): void
    {
        // With all three closed, PHPUnit itself cannot open its output, and dies before the first test.
        foreach (['>&- 2>&-' => 4, '<&- 2>&-' => 4, '<&- >&- 2>&-' => 0] as $redirections => $inWorkers) {
            $project = $this->project(Version::V11, 'passing');
            $call = Call::with()->env(['TANDEM_EXPLAIN' => '1'])->inShell("\"\$@\" $redirections");

            $this->assertExitCode($project->startSequential($call)->wait()->exitCode, $project->run($call));
            $this->assertSame($inWorkers, $project->trace()->tests(), $redirections);
        }
    }

    public function testARunWithoutOutputNeedsNoStdout(): void
    {
        $project = $this->project(Version::V11, 'passing');

        $this->assertExitCode(0, $project->run(Call::with('--no-output')->inShell('"$@" <&- >&-')));
        $this->assertSame(4, $project->trace()->tests());
    }

    #[Group('slow')]
    public function testSuspensionPausesWorkersAndTimers(): void
    {
        $project = $this->project(Version::usual(), 'signals');
        // The kernel suspends only a job that has a shell to continue it.
        $run = $this->held($project, Call::with('--parallel-timeout=10')->inShell('set -m; "$@" & wait -f $!'));
        $job = (int) $project->notes('parent')[0];
        $processes = [$job, ...$project->workers()];
        posix_kill(-$job, SIGTSTP);
        Wait::until(
            'all are stopped',
            static fn (): bool => array_map(Proc::state(...), $processes) === ['T', 'T', 'T'],
        );
        sleep(11);
        $project->write('var/release', "yes\n");
        posix_kill(-$job, SIGCONT);

        $this->assertExitCode(0, $run->wait());
    }

    /** Starts a run, and returns once both workers are inside a test and the first result is printed. */
    private function held(Project $project, Call $call): Process
    {
        $run = $project->startParallel($call);
        $project->await('held', 2);
        Wait::until('the first result is printed', static fn (): bool => str_ends_with($run->stdout(), "\nI"));

        return $run;
    }

    private function assertCleanedUp(Project $project): void
    {
        $this->assertNothingLeft($project);
        $this->assertEqualsCanonicalizing(['1', '2'], $project->notes('teardown'));
    }
}
