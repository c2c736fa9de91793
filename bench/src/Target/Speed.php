<?php

declare(strict_types=1);

namespace Tandem\Bench\Target;

use Tandem\Bench\Measure\TemporaryFile;
use Tandem\Bench\Postgres;
use Tandem\Bench\Project;
use Tandem\Bench\Runner;
use Tandem\Bench\Toolchain;

/** Rows that ask how many times faster Tandem is. */
final class Speed
{
    public function __construct(private readonly Workbench $bench)
    {
    }

    public function againstPeer(string $subject, Project $project, float $factor): Row
    {
        $split = $this->bench->split ? [Runner::WithoutShortcuts, Runner::OneCpu] : [];

        return $this->row($subject, $project, [Runner::ParaTest, Runner::Tandem, ...$split], $factor);
    }

    public function againstSequential(string $subject, Project $project): Row
    {
        return $this->row($subject, $project, [Runner::Tandem], 1.9, Runner::Sequential);
    }

    public function againstParaTest(string $subject, Project $project): Row
    {
        return $this->row($subject, $project, [Runner::ParaTest, Runner::Tandem], 1, Runner::ParaTest);
    }

    /**
     * @param list<string> $directories
     * @return iterable<Row>
     */
    public function real(array $directories): iterable
    {
        foreach ($directories as $directory) {
            yield $this->againstPeer(basename($directory), new Project($directory), 2);
        }
    }

    /**
     * @param list<string> $directories
     * @return iterable<Row>
     */
    public function coverage(array $directories, string $pcov): iterable
    {
        foreach ($directories as $directory) {
            $clover = new TemporaryFile();
            $project = new Project($directory, ["--coverage-clover=$clover->path"], ini: ["extension=$pcov"]);
            $row = $this->againstPeer(basename($directory) . ' with pcov and a Clover report', $project, 2);
            if ($clover->read() === '') {
                throw new \RuntimeException("No coverage was collected. Check that --pcov=$pcov loads in this PHP.");
            }
            yield $row;
        }
    }

    /** @return iterable<Row> */
    public function laravel(): iterable
    {
        $postgres = new Postgres();
        // ParaTest is started as `artisan test --parallel` starts it, less the time that Artisan takes.
        yield $this->againstParaTest('Laravel example on PostgreSQL', new Project(
            self::example('laravel'),
            paratestArguments: ['--runner=Illuminate\Testing\ParallelRunner'],
            environment: $postgres->environment,
            paratestEnvironment: ['LARAVEL_PARALLEL_TESTING' => '1'],
        ));
    }

    /** @return iterable<Row> */
    public function symfony(): iterable
    {
        $postgres = new Postgres();
        $project = new Project(self::example('symfony'), environment: $postgres->environment);
        // Tandem also runs this in every timed run, as `setup`. The other runners have no such step.
        foreach (['', '1', '2'] as $token) {
            $this->bench->toolchain->script('bin/create-test-database', $project)->mustRun(['TEST_TOKEN' => $token]);
        }
        yield $this->againstParaTest('Symfony example on PostgreSQL', $project);
    }

    private static function example(string $name): string
    {
        $directory = Toolchain::root() . "/examples/$name";
        Toolchain::composerInstall($directory);

        return $directory;
    }

    /**
     * @param list<Runner> $runners
     * @param ?Runner $rival the peer, if null
     */
    private function row(string $subject, Project $project, array $runners, float $factor, ?Runner $rival = null): Row
    {
        $comparison = $this->bench->compare($project, [Runner::Sequential, ...$runners]);
        $wall = $rival === null ? $comparison->peer() : $comparison->of($rival)->wall;
        $ratio = $wall / $comparison->of(Runner::Tandem)->wall;

        return new Row(
            $subject,
            "{$factor}x " . ($rival->value ?? 'the peer'),
            sprintf('%.2fx', $ratio),
            $ratio >= $factor,
            Workbench::walls($comparison),
        );
    }
}
