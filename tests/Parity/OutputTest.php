<?php

declare(strict_types=1);

namespace Tandem\Tests\Parity;

use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\Attributes\Group;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Source;
use Tandem\Tests\Support\Version;

/** Output that bypasses PHPUnit's events appears once, on the right stream, at its place. */
#[Group('sanitize')]
final class OutputTest extends EndToEnd
{
    public static function calls(): iterable
    {
        return self::onVersions([
            'default' => [Call::with()],
            'debug' => [Call::with('--debug')],
            'one stream' => [Call::with()->inShell('exec "$@" 2>&1')->untraced()],
            'into a pipe' => [Call::with('--teamcity')->inShell('set -o pipefail; "$@" | cat')],
        ]);
    }

    #[DataProvider('calls')]
    public function testRawOutput(Version $version, Call $call): void
    {
        $twins = $this->twins($version, 'raw-output');

        $this->assertSameReport($twins->compare($call), '<before B>');
        $this->assertEqualsCanonicalizing(['1', '2'], array_unique($twins->parallel->notes('tokens')));
    }

    #[DataProvider('versions')]
    public function testShutdownFunctionFailsTheRun(Version $version): void
    {
        $comparison = $this->assertParity($this->twins($version, 'shutdown', 'passing'), Call::with(), '1 leak found');

        $this->assertExitCode(1, $comparison->parallel);
    }

    #[DataProvider('versions')]
    public function testErrorLog(Version $version): void
    {
        $twins = $this->twins($version, 'passing')
            ->each(static fn (Project $project) => Source::add($project, 'BLogTest', 'error_log("logged")'));

        $this->assertParity($twins, Call::with(), 'logged');
    }
}
