<?php

declare(strict_types=1);

namespace Tandem\Tests\Parity;

use PHPUnit\Framework\Attributes\DataProvider;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Version;

/** Deprecations, notices and the like: exit codes and baselines. */
final class IssueTest extends EndToEnd
{
    public static function failOptions(): iterable
    {
        $kinds = ['deprecation', 'notice', 'warning', 'risky', 'skipped', 'incomplete', 'all-issues'];
        foreach ($kinds as $kind) {
            yield from self::onVersions([$kind => [["--fail-on-$kind"], 1]]);
        }
        yield from self::onVersions([
            'no option' => [[], 0],
            "PHPUnit's own" => [['--fail-on-phpunit-deprecation', '--fail-on-phpunit-warning'], 0],
            'an empty suite' => [['--fail-on-empty-test-suite', '--filter=nothing'], 1],
        ]);
    }

    #[DataProvider('failOptions')]
    public function testExitCode(Version $version, array $arguments, int $exitCode): void
    {
        $tests = in_array('--filter=nothing', $arguments, true) ? 0 : 9;
        $comparison = $this->assertParity(
            $this->twins($version, 'issues'),
            Call::with(...$arguments),
            inWorkers: $tests,
        );

        $this->assertExitCode($exitCode, $comparison->parallel);
    }

    public function testCoversNothingOnAMethodIsDeprecatedForEachDataSet(): void
    {
        $call = Call::with('--display-phpunit-deprecations');

        $this->assertParity($this->twins(Version::V12, 'covers-nothing'), $call, 'PHPUnit Deprecations: 3');
    }

    #[DataProvider('versions')]
    public function testBaseline(Version $version): void
    {
        $twins = $this->twins($version, 'issues');
        $use = Call::with('--use-baseline=baseline.xml', '--display-all-issues', '--fail-on-deprecation');

        $this->assertParity($twins, Call::with('--generate-baseline=baseline.xml'), 'Baseline written');
        $this->assertStringContainsString('issue of level 16384', $twins->sequential->read('baseline.xml'));
        $this->assertSame($twins->sequential->read('baseline.xml'), $twins->parallel->read('baseline.xml'));
        $this->assertExitCode(0, $this->assertParity($twins, $use, 'ignored by baseline')->parallel);
    }
}
