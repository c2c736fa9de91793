<?php

declare(strict_types=1);

namespace Tandem\Tests\Applications;

use Tandem\Tests\Support\Project;

final class LaravelTest extends Application
{
    private const CALLBACKS = [
        'Set up token 1', 'Set up token 2', 'Set up token 3', 'Set up token 4',
        'Tore down token 1', 'Tore down token 2', 'Tore down token 3', 'Tore down token 4',
    ];

    public function testGivesEachWorkerADatabaseAndCallsTheCallbacksOncePerToken(): void
    {
        $twins = $this->applicationTwins('laravel');

        $comparison = $this->assertParity($twins, $this->call('--log-junit=logs/junit.xml'), self::PASSED);

        $databases = array_map(static fn (int $slot) => "tandem_example_test_$slot", $comparison->trace->slots());
        $this->assertSame($databases, $this->testDatabases());
        array_map($this->assertRolledBack(...), $databases);
        $this->assertSame(self::CALLBACKS, self::callbacks($twins->parallel));
        $this->assertSame([], glob($twins->parallel->path('storage/framework/views/test_*')));
    }

    public function testKeepsRecreatesAndDropsDatabasesAsAsked(): void
    {
        $project = $this->application('laravel');
        $call = $this->call('tests/CreateTest.php');
        $identity = fn () => $this->column('postgres', "SELECT oid FROM pg_database WHERE datname ~ '_test_1'");

        $this->assertExitCode(0, $project->run($call));
        $this->assertCount(1, $first = $identity());

        $this->assertExitCode(0, $project->run($call));
        $this->assertSame($first, $identity());

        $this->assertExitCode(0, $project->run($call->env(['LARAVEL_PARALLEL_TESTING_RECREATE_DATABASES' => '1'])));
        $this->assertCount(1, $identity());
        $this->assertNotSame($first, $identity());

        $this->assertExitCode(0, $project->run($call->env(['LARAVEL_PARALLEL_TESTING_DROP_DATABASES' => '1'])));
        $this->assertSame([], $this->testDatabases());
    }

    public function testTearsDownAfterAFailure(): void
    {
        $project = $this->application('laravel');
        $project->replace('app/Http/ProductController.php', '$product->delete();', '');

        $outcome = $project->run($this->call()->env(['LARAVEL_PARALLEL_TESTING_DROP_DATABASES' => '1']));

        $this->assertExitCode(1, $outcome);
        $this->assertStringContainsString('Failures: 4', $outcome->stdout);
        $this->assertSame(self::CALLBACKS, self::callbacks($project));
        $this->assertSame([], $this->testDatabases());
    }

    /** @return list<string> */
    private static function callbacks(Project $project): array
    {
        preg_match_all('/(?:Set up|Tore down) token \d+/', $project->read('storage/logs/laravel.log'), $found);
        sort($found[0]);

        return $found[0];
    }
}
