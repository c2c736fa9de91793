<?php

declare(strict_types=1);

namespace Tandem\Bench\Target;

use Tandem\Bench\Project;
use Tandem\Bench\Synthetic\Suite;

/** The rows by name. */
final class Catalogue
{
    /**
     * @param list<string> $real project folders
     * @param list<string> $covered project folders
     * @return array<string, \Closure(): iterable<Row>>
     */
    public static function rows(Workbench $bench, array $real, array $covered, string $pcov): array
    {
        $speed = new Speed($bench);
        $overhead = new Overhead($bench);
        $balance = new Balance($bench);
        $project = static fn (Suite $suite): Project => new Project($bench->generate($suite));

        return [
            'real' => static fn () => $speed->real($real),
            'small-tests' => static fn () => [
                $speed->againstPeer('1,000 classes of 20 small tests', $project(Suite::SmallTests), 2),
            ],
            'data-sets' => static fn () => [
                $speed->againstPeer('100 classes of 200 data sets', $project(Suite::DataSets), 2),
            ],
            'coverage' => static fn () => $speed->coverage($covered, $pcov),
            'isolated' => static fn () => [
                $speed->againstPeer('100 tests in separate processes', $project(Suite::Isolated), 4),
            ],
            'cpu' => static fn () => [$speed->againstSequential('CPU-bound tests, 20 s in all', $project(Suite::Cpu))],
            'method-units' => static fn () => [$speed->againstSequential(
                'One class of 2,000 data sets that wait 5 ms, method units',
                new Project($bench->generate(Suite::SlowDataSets), tandemArguments: ['--parallel-unit=method']),
            )],
            'laravel' => $speed->laravel(...),
            'symfony' => $speed->symfony(...),
            'waiting' => $balance->waiting(...),
            'shards' => $balance->shards(...),
            'filter' => $overhead->filter(...),
            'idle' => $overhead->idle(...),
            'status' => $overhead->status(...),
            'backlog' => $overhead->backlog(...),
        ];
    }
}
