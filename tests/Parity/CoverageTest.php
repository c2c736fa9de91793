<?php

declare(strict_types=1);

namespace Tandem\Tests\Parity;

use PHPUnit\Framework\Attributes\DataProvider;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Version;

final class CoverageTest extends EndToEnd
{
    private const REPORTS = [
        '--coverage-clover=logs/clover.xml',
        '--coverage-cobertura=logs/cobertura.xml',
        '--coverage-crap4j=logs/crap4j.xml',
        '--coverage-html=logs/html',
        '--coverage-xml=logs/xml',
        '--coverage-php=var/coverage.php',
        '--coverage-text',
    ];

    public static function runs(): iterable
    {
        foreach (Version::selected() as $version) {
            $pcov = Call::with(...self::reports($version));
            yield "pcov on $version->value" => [$version, $version->pcov(), $pcov, 'Lines:'];
            yield "pcov, 4 workers, strictly, on $version->value" => [
                $version,
                $version->pcov(),
                Call::with('--strict-coverage', '--coverage-clover=logs/clover.xml', '--coverage-php=var/coverage.php')
                    ->workers(4),
                'not listed as code to be covered',
            ];
            yield "pcov and a stop on $version->value" => [
                $version,
                $version->pcov(),
                Call::with('--stop-on-failure', '--coverage-text', '--coverage-php=var/coverage.php')->workers(4),
                'Tests: 5,',
            ];
            // Debian has Xdebug for its own PHP, and conda-forge has none.
            if ($version->phpVersion() === '8.2') {
                $xdebug = "zend_extension=xdebug\nxdebug.mode=coverage";
                $paths = Call::with('--path-coverage', ...self::reports($version));
                yield "Xdebug on $version->value" => [$version, $xdebug, $pcov, 'Lines:'];
                yield "Xdebug with paths on $version->value" => [$version, $xdebug, $paths, 'Branches:'];
            }
        }
    }

    #[DataProvider('runs')]
    public function testSameReports(Version $version, string $driver, Call $call, string $shows): void
    {
        $twins = $this->twins($version, 'coverage')->write('ini/driver.ini', $driver);
        $this->assertParity($twins, $call->env(['PHP_INI_SCAN_DIR' => ':ini']), $shows);

        $this->assertSameReport($twins->compare(Call::with()->script('dump.php')->askingBy()), 'APriceTest::testGross');
    }

    #[DataProvider('versions')]
    public function testMissingDriverIsWarnedOfOnce(Version $version): void
    {
        $comparison = $this->twins($version, 'coverage')->compare(Call::with('--coverage-text'));

        $this->assertSameReport($comparison, 'No code coverage driver');
    }

    /** @return list<string> */
    private static function reports(Version $version): array
    {
        return [
            ...self::REPORTS,
            ...($version->atLeast(Version::V12) ? ['--coverage-openclover=logs/openclover.xml'] : []),
            ...($version->atLeast(Version::V13) ? ['--coverage-jsonl=logs/jsonl'] : []),
        ];
    }
}
