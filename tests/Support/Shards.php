<?php

declare(strict_types=1);

namespace Tandem\Tests\Support;

use RuntimeException;

/** Records shards and merges them. */
final class Shards
{
    /**
     * Runs one shard in each project, all at once.
     *
     * @param list<Project> $machines
     * @return list<string> The recordings.
     */
    public static function record(array $machines, Call $call): array
    {
        $runs = $recordings = [];
        foreach ($machines as $index => $machine) {
            $shard = ($index + 1) . '/' . count($machines);
            $recordings[] = $recording = $machine->path('var/shard-' . ($index + 1) . '.recording');
            $runs[] = $machine->startParallel($call->tandem("--parallel-shard=$shard", "--parallel-record=$recording"));
        }
        foreach ($runs as $index => $run) {
            $outcome = $run->wait();
            is_file($recordings[$index]) || throw new RuntimeException("No recording was written.\n$outcome");
        }

        return $recordings;
    }

    /**
     * @param list<string> $recordings
     * @param list<string> $arguments
     * @param array<string, string> $environment
     */
    public static function merge(
        Project $project,
        array $recordings,
        array $arguments = [],
        array $environment = [],
    ): Outcome {
        $version = $project->version;

        return $project->start(
            [$version->binary(), 'merge', ...$recordings, '--', ...$arguments],
            $environment + ['TANDEM_PHP' => $version->php()],
        )->wait();
    }
}
