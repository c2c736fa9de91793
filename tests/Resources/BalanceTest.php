<?php

declare(strict_types=1);

namespace Tandem\Tests\Resources;

use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Files;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Source;
use Tandem\Tests\Support\Version;

/** The order in which units start. */
final class BalanceTest extends EndToEnd
{
    private Project $project;

    protected function setUp(): void
    {
        parent::setUp();
        $this->project = $this->project(Version::usual());
        foreach (range('A', 'H') as $letter) {
            Source::add($this->project, "{$letter}Test", 'Probe::meet("both")');
        }
        Source::add($this->project, 'LongTest', 'Probe::meet("both"); Probe::outlast()');
    }

    public function testTheLongestStartsFirstOnceTimingsExist(): void
    {
        $this->assertNotContains('LongTest', $this->firstToStart(Call::with()));
        $this->assertContains('LongTest', $this->firstToStart(Call::with()));
        $this->assertEqualsCanonicalizing(['ATest', 'BTest'], $this->firstToStart(Call::with('--stop-on-failure')));
    }

    public function testTheLargestStartsFirstOnAFirstRun(): void
    {
        $methods = array_fill_keys(
            array_map(static fn (int $n): string => "test$n", range(1, 50)),
            'Probe::meet("both")',
        );
        $this->project->write('tests/ManyTest.php', Source::testClass('ManyTest', $methods));

        $this->assertContains('ManyTest', $this->firstToStart(Call::with()));
    }

    public function testDamagedTimingsAreIgnored(): void
    {
        $this->firstToStart(Call::with());
        $files = preg_grep('/tandem/', array_keys(Files::read($this->project->path('.cache'))));
        $this->assertNotSame([], $files);
        foreach ($files as $file) {
            $this->project->write(".cache/$file", substr($this->project->read(".cache/$file"), 0, 30) . "\0\xff");
        }

        $this->assertNotContains('LongTest', $this->firstToStart(Call::with()));
    }

    /** @return list<string> The first class of each worker. */
    private function firstToStart(Call $call): array
    {
        $this->project->write('var/both', '');
        $this->assertExitCode(0, $this->project->run($call->beginningNow()));

        return array_values(array_column(array_reverse($this->project->trace()->parts()), 'name', 'tid'));
    }
}
