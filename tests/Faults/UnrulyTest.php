<?php

declare(strict_types=1);

namespace Tandem\Tests\Faults;

use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\Attributes\Group;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Source;
use Tandem\Tests\Support\Version;

/** Tests that do to their process what a runner does not expect. */
#[Group('sanitize')]
final class UnrulyTest extends EndToEnd
{
    public static function deeds(): iterable
    {
        $fork = 'if (($pid = pcntl_fork()) === 0) { %s; } pcntl_waitpid($pid, $status)';

        return [
            'reads stdin' => ['$this->assertSame("", stream_get_contents(STDIN))'],
            'closes stdin' => ['fclose(STDIN)'],
            'closes stderr' => ['fclose(STDERR)'],
            'changes folder' => ['chdir("/")'],
            'forks a child that exits' => [sprintf($fork, 'exit(0)')],
            'forks a child that emits events' => [sprintf($fork, '$this->createStub(Countable::class); exit(0)')],
            'forks a child that is killed' => [sprintf($fork, 'posix_kill(getmypid(), SIGKILL)')],
            'waits for any child' => ['$this->assertSame(-1, pcntl_wait($status, WNOHANG))'],
            'is interrupted by its own alarm' => ['pcntl_signal(SIGALRM, fn () => 1, false); pcntl_alarm(1); sleep(5)'],
            'starts a child that looks at its descriptors' => [
                '$this->assertDoesNotMatchRegularExpression("/socket:|memfd:/", shell_exec("ls -l /proc/self/fd"))',
            ],
            'floods both streams' => [
                'for ($i = 0; $i < 40; $i++) { fwrite(STDOUT, str_repeat("o", 99999)); '
                    . 'fwrite(STDERR, str_repeat("e", 99999) . "\n"); }',
            ],
            'fails with a message of megabytes' => ['$this->fail(str_repeat("long ", 1 << 20))'],
        ];
    }

    #[DataProvider('deeds')]
    public function testSameReport(string $code): void
    {
        $twins = $this->twins(Version::usual(), 'passing')
            ->write('tests/AUnrulyTest.php', Source::testClass('AUnrulyTest', ['testDeed' => $code, 'testNext' => '']));

        $comparison = $this->assertParity($twins, Call::with('--log-junit=logs/junit.xml'));
        $this->assertSame(6, $comparison->sequential->testCount());
        $this->assertNothingLeft($twins->parallel);
    }

    public function testABootstrapThatWaitsForAllItsChildren(): void
    {
        $wait = '<?php if (pcntl_fork() === 0) posix_kill(getmypid(), SIGKILL); while (pcntl_wait($status) > 0);';
        $twins = $this->twins(Version::usual(), 'passing')->write('boot/wait.php', $wait);

        $this->assertParity($twins, Call::with(), 'OK');
    }

    public function testABootstrapThatFloods(): void
    {
        $flood = '<?php foreach ([STDOUT, STDERR] as $stream) fwrite($stream, str_repeat("flood\n", 500000));';

        $this->assertParity(
            $this->twins(Version::usual(), 'passing')->write('boot/flood.php', $flood),
            Call::with(),
            'OK',
        );
    }

    public function testABackgroundChildDoesNotHoldTheRun(): void
    {
        $twins = $this->twins(Version::usual(), 'passing')->each(static fn (Project $project) => Source::add(
            $project,
            'BDaemonTest',
            'proc_close(proc_open("sleep 600 & setsid sleep 600 &", [], $pipes))',
        ));

        $this->assertParity($twins, Call::with(), 'OK (5 tests');
    }

    public function testClosingStdoutLosesNoResult(): void
    {
        $project = $this->project(Version::usual(), 'passing');
        Source::add($project, 'AClosingTest', 'fclose(STDOUT)');

        $this->assertExitCode(0, $project->run(Call::with('--log-junit=logs/junit.xml')));
        $this->assertCount(5, $project->junit()->tests);
    }
}
