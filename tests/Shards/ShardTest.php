<?php

declare(strict_types=1);

namespace Tandem\Tests\Shards;

use PHPUnit\Framework\Attributes\DataProvider;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Shards;
use Tandem\Tests\Support\Source;
use Tandem\Tests\Support\Version;

/** Every machine computes the same partition. */
final class ShardTest extends EndToEnd
{
    public static function counts(): iterable
    {
        yield from self::onVersions(['3 shards' => [3, 'class']]);
        yield 'method units' => [Version::usual(), 3, 'method'];
        yield 'more shards than classes' => [Version::usual(), 11, 'class'];
    }

    #[DataProvider('counts')]
    public function testShardsAreDisjointAndComplete(Version $version, int $count, string $unit): void
    {
        $twins = $this->twins($version, 'units', 'depends');
        $twins->sequential->startSequential(Call::with('--log-junit=logs/junit.xml'))->wait();
        $tests = $failures = [];
        for ($index = 1; $index <= $count; $index++) {
            $call = Call::with('--log-junit=logs/junit.xml', "--parallel-shard=$index/$count", "--parallel-unit=$unit");
            $outcome = $twins->parallel->run($call);
            $junit = $twins->parallel->junit();
            $this->assertExitCode($junit->errors ? 2 : (int) ($junit->failures !== []), $outcome);
            $this->assertLessThan(count($twins->sequential->junit()->tests), count($junit->tests));
            array_push($tests, ...$junit->tests);
            array_push($failures, ...array_keys($junit->failures + $junit->errors));
        }

        $expected = $twins->sequential->junit();
        $this->assertEqualsCanonicalizing($expected->tests, $tests);
        $this->assertEqualsCanonicalizing(array_keys($expected->failures + $expected->errors), $failures);
    }

    public function testAShardNeedsNoOtherOption(): void
    {
        $project = $this->project(Version::usual(), 'passing');
        foreach (['1/2', '2/2'] as $shard) {
            $this->assertExitCode(0, $project->run(Call::with("--parallel-shard=$shard")->askingBy()));
        }

        $this->assertCount(3, $project->notes('ran'));
    }

    public function testShardsAreNeverInferredFromTheEnvironment(): void
    {
        $call = Call::with()->env(['CI' => 'true', 'CI_NODE_INDEX' => '1', 'CI_NODE_TOTAL' => '2']);

        $this->assertParity($this->twins(Version::usual(), 'passing'), $call, 'OK (4 tests');
    }

    public function testThePartitionFollowsOnlyTheSuiteAndTheSharedTimings(): void
    {
        $here = $this->unevenProject('here');
        $there = $this->unevenProject('over there/with a longer name');
        // One machine has timings of its own in its cache.
        $there->run(Call::with());
        $this->assertSame($this->partition($here), $this->partition($there, '--order-by=reverse', '--parallel=3'));

        $merged = Shards::merge($here, ['1.recording', '2.recording'], ['--parallel-timings=shared.json']);
        $this->assertExitCode(0, $merged);
        $timings = $this->withoutStalls($here->read('shared.json'));
        $here->write('shared.json', $timings);
        $there->write('shared.json', $timings);
        $fresh = $this->partition($here);
        $this->assertSame($fresh, $this->partition($there, '--order-by=random'));
        $this->assertSame(
            [2, 2],
            array_map(static fn (array $tests): int => count(preg_grep('/Slow/', $tests)), $fresh),
        );
        $this->assertSame($timings, $here->read('shared.json'));

        foreach ([$here, $there] as $project) {
            unlink($project->path('tests/ASlowTest.php'));
            Source::add($project, 'NewTest');
        }
        $this->assertSame($this->partition($here), $this->partition($there));
    }

    /** Dealing these out in turn, or cutting them in half, gives one shard at least three of the slow ones. */
    private function unevenProject(string $name): Project
    {
        $project = $this->sandbox->project($name, Version::usual());
        foreach (['ASlow', 'BFast', 'CSlow', 'DSlow', 'ESlow', 'FFast', 'GFast', 'HFast'] as $class) {
            Source::add($project, "{$class}Test", str_ends_with($class, 'Slow') ? 'usleep(200000)' : '');
        }

        return $project;
    }

    /** A class that stalled was measured as longer than it is, which may rightly change the partition. */
    private function withoutStalls(string $timings): string
    {
        $file = json_decode($timings, true);
        $this->assertCount(8, $file['timings']);
        foreach ($file['timings'] as $class => $timing) {
            $file['timings'][$class]['seconds'] = min($timing['seconds'], str_contains($class, 'Slow') ? 0.2 : 0.01);
        }

        return json_encode($file);
    }

    /** @return list<list<string>> */
    private function partition(Project $project, string ...$arguments): array
    {
        $shards = [];
        foreach ([1, 2] as $index) {
            $call = Call::with('--log-junit=logs/junit.xml', '--parallel-timings=shared.json', ...$arguments);
            $this->assertExitCode(0, $project->run(
                $call->tandem("--parallel-shard=$index/2", "--parallel-record=$index.recording"),
            ));
            $tests = $project->junit()->tests;
            sort($tests);
            $shards[] = $tests;
        }
        $this->assertCount(8, array_unique(array_merge(...$shards)));
        $this->assertCount(8, array_merge(...$shards));

        return $shards;
    }
}
