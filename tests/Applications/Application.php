<?php

declare(strict_types=1);

namespace Tandem\Tests\Applications;

use PDO;
use Tandem\Bench\Postgres;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Twins;
use Tandem\Tests\Support\Version;

/** The base of tests that run an application from examples/ against a private PostgreSQL. */
abstract class Application extends EndToEnd
{
    protected const PASSED = 'OK (24 tests';

    private static ?Postgres $postgres = null;

    public static function setUpBeforeClass(): void
    {
        require_once dirname(__DIR__, 2) . '/bench/src/Postgres.php';
        self::$postgres = new Postgres();
    }

    public static function tearDownAfterClass(): void
    {
        self::$postgres = null;
    }

    protected function setUp(): void
    {
        parent::setUp();
        if (!in_array(Version::V11, Version::selected(), true)) {
            $this->markTestSkipped('The applications are installed with PHPUnit 11.5.');
        }
        foreach ($this->testDatabases() as $database) {
            self::$postgres->connect('postgres')->exec("DROP DATABASE $database WITH (FORCE)");
        }
    }

    protected function application(string $name): Project
    {
        return $this->install($name, $this->project(Version::V11));
    }

    protected function applicationTwins(string $name): Twins
    {
        return $this->twins(Version::V11)->each(fn (Project $project) => $this->install($name, $project));
    }

    protected function call(string ...$arguments): Call
    {
        return Call::with('--colors=never', ...$arguments)->workers(4)->env($this->environment());
    }

    /** @return array<string, string> */
    protected function environment(): array
    {
        return self::$postgres->environment + ['DATA_SETS' => '4'];
    }

    /** @return list<string> */
    protected function testDatabases(): array
    {
        return $this->column('postgres', "SELECT datname FROM pg_database WHERE datname ~ '_test' ORDER BY 1");
    }

    /** @return list<mixed> */
    protected function column(string $database, string $query): array
    {
        return self::$postgres->connect($database)->query($query)->fetchAll(PDO::FETCH_COLUMN);
    }

    /** Asserts that tests wrote products to the database, and that none stayed. */
    protected function assertRolledBack(string $database): void
    {
        $this->assertSame([], $this->column($database, 'SELECT sku FROM products'), $database);
        $this->assertSame([true], $this->column($database, "SELECT pg_relation_size('products') > 0"), $database);
    }

    private function install(string $name, Project $project): Project
    {
        $example = dirname(__DIR__, 2) . "/examples/$name";
        $this->assertDirectoryExists("$example/vendor", 'Run scripts/setup.');
        unlink($project->path('vendor'));
        // Composer's own files are copied, since they find the project from where they lie. Packages are linked.
        $script = <<<'SH'
            set -e
            tar -C "$0" --exclude=./vendor --exclude=./var --exclude=.phpunit.cache --exclude='*.log' -c . | tar -x
            mkdir vendor
            cp -R "$0"/vendor/autoload.php "$0"/vendor/bin "$0"/vendor/composer vendor
            for owner in "$0"/vendor/*; do [ -e "vendor/${owner##*/}" ] || ln -s "$owner" vendor; done
            SH;
        $this->assertExitCode(0, $project->start(['sh', '-c', $script, $example])->wait());

        return $project;
    }
}
