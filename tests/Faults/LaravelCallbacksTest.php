<?php

declare(strict_types=1);

namespace Tandem\Tests\Faults;

use PHPUnit\Framework\Attributes\TestWith;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Version;

/** The process that calls Laravel's callbacks, with a stand-in for Laravel. Applications\LaravelTest has the real one. */
final class LaravelCallbacksTest extends EndToEnd
{
    #[TestWith([''])]
    #[TestWith(['>&- 2>&-'])]
    #[TestWith(['<&- 2>&-'])]
    public function testCallbacksThatPrintRunOncePerTokenWhicheverStreamsAreClosed(string $redirections): void
    {
        $project = $this->project(Version::usual(), 'passing', 'laravel-stand-in');
        $call = Call::with('--no-output')->env(['TANDEM_EXPLAIN' => '1'])->inShell("\"\$@\" $redirections");

        $this->assertExitCode(0, $project->run($call));
        $this->assertSame(['set up 1', 'set up 2', 'tore down 1', 'tore down 2'], $project->notes('callbacks'));
        $this->assertSame(4, $project->trace()->tests());
        $this->assertNothingLeft($project);
    }
}
