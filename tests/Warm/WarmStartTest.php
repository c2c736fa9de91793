<?php

declare(strict_types=1);

namespace Tandem\Tests\Warm;

use PHPUnit\Framework\Attributes\DataProvider;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Twins;
use Tandem\Tests\Support\Version;
use Tandem\Tests\Support\Wait;

/** Isolated tests that start as forks of a template see what they would in a new PHP. */
final class WarmStartTest extends EndToEnd
{
    #[DataProvider('versions')]
    public function testCachedCodeBehavesAsIfCompiled(Version $version): void
    {
        $twins = $this->twins($version, 'warm', 'warm-code')
            ->write('large.php', '<?php class Large { const TEXT = "' . str_repeat('x', 300_000) . '"; }');
        $written = microtime(true);
        Wait::until('the files are old enough to be cached', static fn (): bool => microtime(true) > $written + 0.2);

        $this->assertParity($twins, Call::with(), 'as the wrapper has it');
        $this->assertSame(['warm'], array_unique($twins->parallel->notes('starts')));
        $this->assertSame(['compiled', 'cached', 'cached', 'cached'], $twins->parallel->notes('large'));
    }

    #[DataProvider('versions')]
    public function testTheProcessLooksNew(Version $version): void
    {
        $twins = $this->twins($version, 'warm', 'warm-process');

        $this->assertParity($twins, Call::with(), 'OK (9 tests');
        $this->assertSame(8, $this->warmStarts($twins->parallel));
        $this->assertCount(12, array_unique($twins->parallel->notes('fresh')));
        $this->assertNothingLeft($twins->parallel);
    }

    #[DataProvider('versions')]
    public function testEveryEndingIsReportedAsBefore(Version $version): void
    {
        $twins = $this->twins($version, 'warm', 'warm-endings');

        $this->assertParity($twins, Call::with(), "late\n");
        // A child that a signal kills takes its template with it, and the next test starts cold.
        $this->assertSame(6, $this->warmStarts($twins->parallel));
    }

    #[DataProvider('versions')]
    public function testCoverageIsTheSame(Version $version): void
    {
        $twins = $this->twins($version, 'coverage');
        $call = $this->withIni($twins, $version->pcov(), '--process-isolation', '--coverage-clover=logs/clover.xml');

        $this->assertParity($twins, $call, '<line num=');
    }

    public static function changes(): iterable
    {
        foreach (['variable', 'umask', 'limit', 'signal', 'ini'] as $change) {
            yield $change => [$change];
        }
    }

    #[DataProvider('changes')]
    public function testChildrenInheritWhatTheRunnerChanges(string $change): void
    {
        $twins = $this->twins(Version::usual(), 'warm', 'warm-changes');

        $this->assertParity($twins, $this->withIni($twins, '')->env(['CHANGE' => $change]), 'OK (7 tests');
        $this->assertGreaterThanOrEqual(4, $this->warmStarts($twins->parallel));
    }

    public static function settings(): iterable
    {
        $version = Version::usual();
        yield 'opcache tuned' => [$version, "opcache.save_comments=0\nopcache.jit=tracing\nopcache.enable_cli=Off", 4];
        yield 'opcache disabled' => [$version, 'opcache.enable=0', 4];
        yield 'pcov' => [$version, $version->pcov(), 4];
        yield 'opcache on' => [$version, 'opcache.enable_cli=1', 0];
        yield 'no shortcuts' => [$version, 'tandem.shortcuts=0', 0];
        yield 'a message at start-up' => [$version, 'extension=absent', 0];
        yield 'Xdebug, which PHPUnit turns off' => [Version::V11, 'zend_extension=xdebug', 4];
        yield 'Xdebug' => [Version::V10, "zend_extension=xdebug\nxdebug.mode=develop", 0];
    }

    #[DataProvider('settings')]
    public function testSettingsDecideHowTestsStart(Version $version, string $ini, int $warmStarts): void
    {
        $twins = $this->twins($version, 'warm', 'warm-process');
        $call = $this->withIni($twins, $ini, '--filter=testWhatPhpSaysOfItself');

        $this->assertParity($twins, $call, '4 / 4');
        $this->assertSame($warmStarts, $this->warmStarts($twins->parallel));
    }

    private function withIni(Twins $twins, string $ini, string ...$arguments): Call
    {
        $twins->write('ini/settings.ini', "$ini\n");

        return Call::with(...$arguments)->env(['PHP_INI_SCAN_DIR' => ':ini']);
    }

    private function warmStarts(Project $project): int
    {
        return count(array_keys($project->notes('starts'), 'warm'));
    }
}
