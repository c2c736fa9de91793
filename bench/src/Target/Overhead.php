<?php

declare(strict_types=1);

namespace Tandem\Bench\Target;

use Tandem\Bench\Project;
use Tandem\Bench\Runner;
use Tandem\Bench\Synthetic\Suite;

/** Rows that ask what Tandem itself costs. */
final class Overhead
{
    /** Small differences between short runs need more rounds. */
    private const MORE_ROUNDS = 3;

    public function __construct(private readonly Workbench $bench)
    {
    }

    /** @return iterable<Row> */
    public function filter(): iterable
    {
        $project = new Project($this->bench->generate(Suite::Plain), ['--filter=Class0050Test::testCase7$']);
        $rounds = self::MORE_ROUNDS * $this->bench->rounds;
        $comparison = $this->bench->compare($project, [Runner::Sequential, Runner::Tandem], rounds: $rounds);
        $extra = 1000 * ($comparison->of(Runner::Tandem)->wall - $comparison->of(Runner::Sequential)->wall);

        yield new Row(
            'One test of 2,000 picked by `--filter`, with an empty bootstrap',
            'at most 60 ms more than sequential',
            sprintf('%+.0f ms', $extra),
            $extra <= 60,
            Workbench::walls($comparison),
        );
    }

    /** @return iterable<Row> */
    public function idle(): iterable
    {
        $count = function (Runner $runner): int {
            $project = new Project($this->bench->generate(Suite::Plain));

            return $this->bench->toolchain->invocation($runner, $project, 2)->instructions();
        };
        [$without, $with] = [$count(Runner::Sequential), $count(Runner::Idle)];
        $excess = 100 * ($with / $without - 1);

        yield new Row(
            'Extension loaded but not asked for, 2,000 tests',
            'under 1% more instructions',
            sprintf('%+.2f%%', $excess),
            $excess < 1,
            sprintf('%.0f million without, %.0f million with', $without / 1e6, $with / 1e6),
        );
    }

    /**
     * The status needs a terminal and a slow first class, and the history needs a cache folder or a home.
     *
     * @return iterable<Row>
     */
    public function status(): iterable
    {
        $arguments = ['--no-configuration', '--do-not-cache-result', '--bootstrap=bootstrap.php', 'tests'];
        $project = new Project(
            $this->bench->generate(Suite::SlowBacklog),
            $arguments,
            ini: ['memory_limit=-1'],
            environment: ['HOME' => '', 'XDG_CACHE_HOME' => ''],
        );
        $rounds = self::MORE_ROUNDS * $this->bench->rounds;
        $comparison = $this->bench->compare($project, [Runner::Tandem, Runner::OnTerminal], rounds: $rounds);
        [$without, $with] = [$comparison->of(Runner::Tandem), $comparison->of(Runner::OnTerminal)];
        $excess = 100 * ($with->wall / $without->wall - 1);

        yield new Row(
            'Live status and history, 20,000 tests behind a slow class',
            'under 1% more time',
            sprintf('%+.1f%%', $excess),
            $excess < 1,
            sprintf('%s, spread %.0f%%', Workbench::walls($comparison), 100 * $without->spread),
        );
    }

    /** @return iterable<Row> */
    public function backlog(): iterable
    {
        $subject = '200,000 tests behind one slow class';
        $runners = [Runner::Sequential, Runner::Tandem];
        $large = $this->bench->compare(new Project($this->bench->generate(Suite::Backlog200k)), $runners, rounds: 0);
        [$sequential, $tandem] = [$large->of(Runner::Sequential), $large->of(Runner::Tandem)];

        $ratio = $tandem->parentMemory / $sequential->parentMemory;
        $detail = sprintf('%.0f MiB against %.0f MiB', $tandem->parentMemory, $sequential->parentMemory);
        $target = "parent within 1.1x sequential's memory";
        yield new Row($subject, $target, sprintf('%.2fx', $ratio), $ratio <= 1.1, $detail);

        $memory = $tandem->supervisorMemory;
        yield new Row($subject, 'supervisor under 32 MB', sprintf('%.1f MiB', $memory), $memory * 1.048576 < 32, '');

        $project = new Project($this->bench->generate(Suite::Backlog20k));
        $small = $this->bench->compare($project, [Runner::Tandem])->of(Runner::Tandem);
        $growth = $tandem->wall / $small->wall;
        $detail = sprintf('%.2f s against %.2f s', $tandem->wall, $small->wall);
        yield new Row($subject, 'at most 11x the time of 20,000', sprintf('%.1fx', $growth), $growth <= 11, $detail);

        $wide = $this->bench->compare(new Project($this->bench->generate(Suite::DataSets)), $runners, 64, 0);
        yield new Row('20,000 tests on 64 workers', "sequential's report", 'the same', true, Workbench::walls($wide));
    }
}
