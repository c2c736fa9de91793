<?php

declare(strict_types=1);

namespace Tandem\Tests\Cli;

use PHPUnit\Framework\Attributes\DataProvider;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Source;
use Tandem\Tests\Support\Version;

/** A run under nohup outlives its terminal, as a sequential one does. */
final class NohupTest extends EndToEnd
{
    #[DataProvider('versions')]
    public function testAHangUpEndsNothing(Version $version): void
    {
        $project = $this->project($version);
        Source::add($project, 'ATest', 'Probe::note("held"); Probe::await("release")');
        Source::add($project, 'BTest', 'Probe::await("release")');
        $run = $project->startParallel(Call::with()->under('nohup'));
        $project->await('held');

        $run->signalGroup(SIGHUP);
        $project->write('var/release', "yes\n");

        $this->assertExitCode(0, $run->wait());
        $this->assertEqualsCanonicalizing(['ATest', 'BTest'], $project->trace()->names());
    }
}
