<?php

declare(strict_types=1);

namespace Tandem\Tests\Resources;

use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\TestCase;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Overlaps;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Source;
use Tandem\Tests\Support\Version;

final class LockTest extends EndToEnd
{
    private const ALONE = '#[PHPUnit\Framework\Attributes\DoNotRunInParallel]';
    private const LOCK = '#[Tandem\Lock("database")]';

    public static function units(): iterable
    {
        return self::onVersions(['class units' => ['class'], 'method units' => ['method']]);
    }

    #[DataProvider('units')]
    public function testHoldersNeverOverlapAndOtherWorkGoesOn(Version $version, string $unit): void
    {
        $project = $this->project($version, 'overlap');
        $project->write(
            'boot/Base.php',
            '<?php ' . self::LOCK . ' abstract class Base extends ' . TestCase::class . ' {}',
        );
        Source::add($project, 'ATest', 'Overlap::work("class", "free began")', self::LOCK);
        self::addWithMarkedMethod($project, 'BTest', 'method', self::LOCK);
        Source::add($project, 'CTest', 'Overlap::work("heir")');
        $project->replace('tests/CTest.php', TestCase::class, 'Base');
        Source::add($project, 'DTest', 'Overlap::work("both")', self::LOCK . '#[Tandem\Lock(name: "disk")]');
        Source::add($project, 'ETest', 'Overlap::work("disk")', '#[Tandem\Lock("disk")]');
        Source::add($project, 'FTest', 'Overlap::work("free", "class began")');

        $this->assertExitCode(0, $project->run(Call::with("--parallel-unit=$unit")->workers(4)));
        $overlaps = Overlaps::in($project);
        $holders = ['class', 'method', 'heir', 'both'];
        $this->assertCount(6, $overlaps);
        foreach ($holders as $holder) {
            $this->assertSame([], array_intersect($overlaps[$holder], $holders), $holder);
        }
        $this->assertNotContains('disk', $overlaps['both']);
    }

    #[DataProvider('units')]
    public function testNothingRunsBesideAnExclusiveClass(Version $version, string $unit): void
    {
        $project = $this->project($version, 'overlap');
        Source::add($project, 'ATest', 'Overlap::work("first")');
        Source::add($project, 'BTest', 'Overlap::work("class")', self::ALONE);
        self::addWithMarkedMethod($project, 'CTest', 'method', self::ALONE);
        Source::add($project, 'DTest', 'Overlap::work("last")');

        $this->assertExitCode(0, $project->run(Call::with("--parallel-unit=$unit")->workers(4)));
        $overlaps = Overlaps::in($project);
        $this->assertCount(4, $overlaps);
        $this->assertSame([[], []], [$overlaps['class'], $overlaps['method']]);
    }

    public function testNoSlotIsSetUpBesideAnExclusiveClass(): void
    {
        $project = $this->project(Version::usual(), 'overlap');
        $project->write('boot/slow.php', '<?php Probe::token() === "2" && Overlap::work("bootstrap", "set up");');
        $project->write('set-up.php', '<?php require "bootstrap.php"; Overlap::work("setup"); Probe::note("set up");');
        $project->configure(['setup' => 'if [ "$TEST_TOKEN" = 3 ]; then php set-up.php; fi']);
        Source::add($project, 'ATest', 'Overlap::work("alone")', self::ALONE);
        Source::add($project, 'BTest');
        Source::add($project, 'CTest');

        $this->assertExitCode(0, $project->run(Call::with()->workers(3)));
        $this->assertSame(['+alone', '-alone'], array_slice($project->notes('work'), 4));
    }

    public function testACrashReleasesTheLock(): void
    {
        $project = $this->project(Version::usual());
        Source::add($project, 'ATest', 'Probe::die()', self::LOCK);
        Source::add($project, 'BTest', '', self::LOCK);

        $this->assertStringContainsString('Tests: 2, Assertions: 1, Errors: 1.', $project->run(Call::with())->stdout);
    }

    private static function addWithMarkedMethod(Project $project, string $class, string $work, string $attribute): void
    {
        $methods = ['testMarked' => "Overlap::work('$work')", 'testPlain' => ''];
        $project->write("tests/$class.php", Source::testClass($class, $methods, more: $attribute));
    }
}
