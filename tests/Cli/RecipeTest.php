<?php

declare(strict_types=1);

namespace Tandem\Tests\Cli;

use PHPUnit\Framework\Attributes\DataProvider;
use Symfony\Component\Yaml\Yaml;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\Comparison;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Version;

/** Runs the commands in docs/recipes, with the variables that each CI system would set. */
final class RecipeTest extends EndToEnd
{
    public static function recipes(): iterable
    {
        $jobs = self::recipe('github-actions')['jobs'];
        $step = static fn (string $job, string $name): array => array_column($jobs[$job]['steps'], null, 'name')[$name];
        $shard = $step('shard', 'Run one shard');
        yield 'GitHub Actions' => [
            $shard['run'],
            array_map(
                static fn (string $value): array => str_replace('${{ matrix.shard }}', $value, $shard['env']),
                $jobs['shard']['strategy']['matrix']['shard'],
            ),
            $step('report', 'Merge the shards')['run'],
        ];

        $jobs = self::recipe('gitlab-ci');
        $count = $jobs['shard']['parallel'];
        yield 'GitLab' => [
            implode("\n", $jobs['shard']['script']),
            array_map(
                static fn (int $index): array => ['CI_NODE_INDEX' => "$index", 'CI_NODE_TOTAL' => "$count"],
                range(1, $count),
            ),
            implode("\n", $jobs['report']['script']),
        ];

        $job = self::recipe('kubernetes-shards')['spec'];
        $container = $job['template']['spec']['containers'][0];
        $variables = ['RESULTS' => '.'] + array_column($container['env'], 'value', 'name');
        yield 'Kubernetes' => [
            $container['command'][2],
            array_map(
                static fn (int $index): array => ['JOB_COMPLETION_INDEX' => "$index"] + $variables,
                range(0, $job['completions'] - 1),
            ),
            self::recipe('kubernetes-report')['spec']['template']['spec']['containers'][0]['command'][2],
        ];
    }

    #[DataProvider('recipes')]
    public function testGivesTheSequentialReport(string $shard, array $variablesOfShards, string $merge): void
    {
        $twins = $this->twins(Version::usual(), 'outcomes', 'passing');
        $project = $twins->parallel;
        $sequential = $twins->sequential->startSequential(Call::with('--log-junit=junit.xml'))->wait();
        $environment = Installed::enabled($project) + ['RESULTS' => '.'];
        $project->write('var/bin/php-config', "#!/bin/sh\ndirname '{$project->version->binary()}'\n");
        chmod($project->path('var/bin/php-config'), 0755);

        foreach ($variablesOfShards as $variables) {
            $project->start(['sh', '-c', $shard], $variables + $environment)->wait();
        }
        $merged = $project->start(['sh', '-c', $merge], $environment)->wait();

        $this->assertExitCode($sequential->exitCode, $merged);
        $twins->each(static fn (Project $twin) => $twin->write('logs/junit.xml', $twin->read('junit.xml')));
        $this->assertSameReport(Comparison::of($twins->sequential, $sequential, $project, $merged));
        $this->assertTrue($project->has('tandem-timings.json'));
    }

    private static function recipe(string $name): array
    {
        return Yaml::parseFile(dirname(__DIR__, 2) . "/docs/recipes/$name.yml");
    }
}
