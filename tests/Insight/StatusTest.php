<?php

declare(strict_types=1);

namespace Tandem\Tests\Insight;

use PHPUnit\Framework\Attributes\DataProvider;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Terminal;
use Tandem\Tests\Support\Version;

/** The live status, in a real terminal. */
final class StatusTest extends EndToEnd
{
    public static function terminals(): iterable
    {
        return [
            'wide' => [120, 120],
            'narrow' => [30, 30],
            'narrowed meanwhile' => [120, 40],
            'widened meanwhile' => [40, 120],
        ];
    }

    #[DataProvider('terminals')]
    public function testShowsWhatRunsAndLeavesNoTrace(int $columns, int $resized): void
    {
        $twins = $this->twins(Version::usual(), 'status');
        $call = Call::with('--colors=always');
        $sequential = new Terminal($twins->sequential, $call->sequentialCommand(Version::usual()), $columns);
        $parallel = new Terminal($twins->parallel, $call->parallelCommand(Version::usual()), $columns);

        $this->assertStringContainsString('PHPUnit', $parallel->await('testHeld'));
        $twins->sequential->await('held');
        $sequential->resize($resized);
        $parallel->resize($resized);
        $twins->write('var/release', "yes\n");

        $this->assertSame($sequential->aftermath(), $parallel->aftermath());
    }

    public function testCountsFailuresThatAreNotPrintedYet(): void
    {
        $project = $this->project(Version::usual(), 'status');
        $terminal = new Terminal($project, Call::with()->parallelCommand(Version::usual()), 120);
        $terminal->await('testHeld');

        $this->assertMatchesRegularExpression('~\b3\b.*\b4\b~', strstr($terminal->await('1 fail'), 'phpunit.xml'));
    }

    public function testLeavesNoTraceAfterCtrlC(): void
    {
        $project = $this->project(Version::V11, 'status');
        $command = Call::with()->parallelCommand(Version::V11);
        $terminal = new Terminal($project, $command, 120);
        $terminal->await('testHeld');
        $terminal->press('C-c');

        $this->assertStringNotContainsString('testHeld', $terminal->aftermath());
    }

    public function testFollowsNoColorAndStaysOutOfFiles(): void
    {
        $redirected = $this->project(Version::usual(), 'status');
        $command = Call::with()->inShell('exec "$@" 2>var/stderr')->parallelCommand(Version::usual());
        $silent = new Terminal($redirected, $command, 120);
        $redirected->await('held');
        $command = Call::with()->parallelCommand(Version::usual());
        $plain = new Terminal($this->project(Version::usual(), 'status'), $command, 120, ['NO_COLOR' => '1']);
        $plain->await('testHeld');

        $this->assertStringNotContainsString("\e[", $plain->screen('-e'));
        $this->assertStringNotContainsString('testHeld', $silent->screen());
        $this->assertSame('', $redirected->read('var/stderr'));
    }
}
