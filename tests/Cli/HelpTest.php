<?php

declare(strict_types=1);

namespace Tandem\Tests\Cli;

use PHPUnit\Framework\Attributes\DataProvider;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Version;

/** PHPUnit's help lists Tandem's options for those who ask about them, and for nobody else. */
final class HelpTest extends EndToEnd
{
    #[DataProvider('versions')]
    public function testAddsTheOptionsThatTheProgramLists(Version $version): void
    {
        $project = $this->project($version);
        $own = $project->startSequential(Call::with('--help'))->wait()->stdout;
        $program = $project->start([$version->binary(), '--help'])->wait()->stdout;

        foreach ([['--parallel', '--help'], ['-h', '--parallel=2']] as $arguments) {
            $outcome = $project->run(Call::with(...$arguments)->askingBy());

            $this->assertExitCode(0, $outcome);
            $this->assertStringStartsWith($own, $outcome->stdout);
            $added = substr($outcome->stdout, strlen($own));
            $this->assertStringContainsString('--parallel[=N|auto]', $added);
            $this->assertStringContainsString($added, $program);
        }
    }

    #[DataProvider('versions')]
    public function testLeavesOtherHelpAsItIs(Version $version): void
    {
        $project = $this->project($version);
        $unasked = Call::with('--help')->askingBy()->env(['TANDEM_PARALLEL' => '2']);

        // With nothing to run, PHPUnit prints its help too.
        foreach ([$unasked, Call::with('--no-configuration')] as $call) {
            $own = $project->startSequential($call)->wait()->stdout;

            $this->assertStringContainsString('Usage:', $own);
            $this->assertSame($own, $project->run($call)->stdout);
        }
    }
}
