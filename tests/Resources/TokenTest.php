<?php

declare(strict_types=1);

namespace Tandem\Tests\Resources;

use PHPUnit\Framework\Attributes\DataProvider;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Proc;
use Tandem\Tests\Support\Process;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Source;
use Tandem\Tests\Support\Version;

/** What lets each worker have a database of its own. */
final class TokenTest extends EndToEnd
{
    #[DataProvider('versions')]
    public function testEachWorkerBootsWithItsOwnTokens(Version $version): void
    {
        $project = $this->project($version, 'tokens');
        $this->assertExitCode(0, $project->run(Call::with()->php('-d', 'variables_order=GPCS')));

        $workers = self::workers($project);
        foreach ($workers as $worker) {
            $variables = $worker['getenv'];
            $this->assertCount(6, $variables);
            $this->assertEquals([$variables, $variables], [$worker['ENV'], $worker['SERVER']]);
            $this->assertSame((string) ($variables['TEST_TOKEN'] - 1), $variables['PHPUNIT_WORKER_ID']);
            $this->assertSame(['1', '1'], [$variables['PARATEST'], $variables['LARAVEL_PARALLEL_TESTING']]);
            $this->assertTrue($worker['after the parent']);
        }
        $this->assertEqualsCanonicalizing(['1', '2'], array_column(array_column($workers, 'getenv'), 'TEST_TOKEN'));
        $this->assertSame(['2', '2'], $project->notes('done at exit'));
    }

    public function testTwoRunsAtOnceDoNotClash(): void
    {
        $projects = [$this->project(Version::usual(), 'tokens'), $this->project(Version::usual(), 'tokens')];
        $call = Call::with()->env(['HOLD' => '1', 'TMPDIR' => $projects[0]->path('tmp')]);
        $runs = array_map(static fn (Project $project): Process => $project->startParallel($call), $projects);
        array_map(static fn (Project $project) => $project->await('both', 2), $projects);
        foreach ($projects as $index => $project) {
            $project->write('var/release', "yes\n");
            $this->assertExitCode(0, $runs[$index]->wait());
        }

        $variables = array_column(array_merge(...array_map(self::workers(...), $projects)), 'getenv');
        $this->assertCount(4, array_unique(array_column($variables, 'UNIQUE_TEST_TOKEN')));
        $this->assertCount(4, array_unique(array_column($variables, 'PHPUNIT_WORKER_TOKEN')));
        $this->assertNothingLeft($projects[0]);
    }

    public function testMoreWorkersThanCpusAllStartThoughNoneIsReady(): void
    {
        $project = $this->project(Version::usual(), 'passing');
        Source::add($project, 'DTest');
        $project->write('boot/meet.php', '<?php Probe::inWorker() && Probe::meet("booting", 4);');
        $cpu = (int) Proc::status(getmypid(), 'Cpus_allowed_list');

        $this->assertExitCode(0, $project->run(Call::with()->workers(4)->under('taskset', '-c', "$cpu")));
        $this->assertEqualsCanonicalizing(['1', '2', '3', '4'], $project->notes('booting'));
    }

    public function testInheritedTokensAreReplaced(): void
    {
        $project = $this->project(Version::usual(), 'random');

        $this->assertExitCode(0, $project->run(Call::with()->env(['TEST_TOKEN' => '9'])));
        $this->assertEqualsCanonicalizing(['1', '2'], $project->notes('both'));
    }

    private static function workers(Project $project): array
    {
        return array_map(static fn (string $line): array => json_decode($line, true), $project->notes('workers'));
    }
}
