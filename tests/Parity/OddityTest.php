<?php

declare(strict_types=1);

namespace Tandem\Tests\Parity;

use PHPUnit\Framework\Attributes\DataProvider;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Source;
use Tandem\Tests\Support\Version;

/** What tests can see of their process, and suites that PHPUnit accepts with a frown. */
final class OddityTest extends EndToEnd
{
    #[DataProvider('versions')]
    public function testATestSeesTheSameProcess(Version $version): void
    {
        $this->assertParity($this->twins($version, 'view', 'passing'), Call::with(), 'OK (6 tests');
    }

    public static function printers(): iterable
    {
        return self::onVersions(['default' => ['--display-all-issues'], 'debug' => ['--debug']]);
    }

    #[DataProvider('printers')]
    public function testOddSuite(Version $version, string $printer): void
    {
        $twins = $this->twins($version, 'odd-suite');

        $this->assertParity($twins, Call::with($printer, '--log-junit=logs/junit.xml'), 'warned by a test');
        $this->assertSame($twins->sequential->notes('ran'), $twins->parallel->notes('ran'));
    }

    public static function brokenProjects(): iterable
    {
        return self::onVersions([
            'a bootstrap that throws' => [
                'boot/broken.php',
                '<?php throw new Exception("no database");',
                'no database',
            ],
            'a bootstrap that exits' => ['boot/broken.php', '<?php exit("giving up\n");', 'giving up'],
            'a syntax error in a test' => ['tests/BrokenTest.php', '<?php class {', 'syntax error'],
            'broken XML' => ['phpunit.xml', '<phpunit', 'Start Tag'],
        ]);
    }

    #[DataProvider('brokenProjects')]
    public function testBrokenProject(Version $version, string $file, string $text, string $shows): void
    {
        $twins = $this->twins($version, 'passing')->write($file, $text);

        $this->assertSameReport($twins->compare(Call::with()), $shows);
        $this->assertNothingLeft($twins->parallel);
    }

    public function testTimeoutOfTheWholeRun(): void
    {
        $methods = ['testSlow' => 'usleep(1500000)', 'testNext' => ''];
        $twins = $this->twins(Version::V13, 'passing')
            ->write('tests/BSlowTest.php', Source::testClass('BSlowTest', $methods));
        $comparison = $twins->compare(Call::with('--timeout=1', '--no-output'));

        $this->assertFailed($comparison->sequential);
        $this->assertSameReport($comparison);
    }

    public function testCachedTestIndex(): void
    {
        $twins = $this->twins(Version::V13, 'selection');
        $call = Call::with('--cache-test-index', '--group=keys');

        $this->assertParity($twins, $call, 'OK (23');
        $this->assertParity($twins, $call, 'OK (23');
    }
}
