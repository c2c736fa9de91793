<?php

declare(strict_types=1);

namespace Tandem\Tests\Parity;

use PHPUnit\Framework\Attributes\DataProvider;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Twins;
use Tandem\Tests\Support\Version;

/** Bad options are usage errors, and a PHPUnit that Tandem does not know runs sequentially. */
final class BadInputTest extends EndToEnd
{
    public static function badOptions(): iterable
    {
        $values = [
            '--parallel' => ['0', '-1', '1025', 'many', '2.5', '2x', '', '99999999999999999999'],
            '--parallel-unit' => ['file', ''],
            '--parallel-timeout' => ['-1', 'soon', 'nan'],
            '--parallel-recycle' => ['-1', 'often'],
            '--parallel-shard' => ['0/2', '3/2', '1/0', '1', 'a/b', '1/2/3'],
        ];
        foreach ($values as $option => $list) {
            foreach ($list as $value) {
                yield "$option=$value" => [$option, $value];
            }
        }
    }

    #[DataProvider('badOptions')]
    public function testBadOption(string $option, string $value): void
    {
        $project = $this->project(Version::usual(), 'passing');

        $this->assertRefused($project->run(Call::with("$option=$value")), $option, $value);
        $this->assertSame([], $project->notes('ran'));
    }

    public function testBadVariable(): void
    {
        $call = Call::with()->askingBy()->env(['TANDEM_PARALLEL' => 'many']);

        $this->assertRefused($this->project(Version::usual(), 'passing')->run($call), 'TANDEM_PARALLEL', 'many');
    }

    public function testMisspeltOptionRunsNothing(): void
    {
        $project = $this->project(Version::usual(), 'passing');
        $outcome = $project->run(Call::with('--parallel-timeot=3'));

        $this->assertExitCode(2, $outcome);
        $this->assertStringContainsString('--parallel-timeot', $outcome->stdout . $outcome->stderr);
        $this->assertSame([], $project->notes('ran'));
    }

    public function testPhpunit9RunsSequentially(): void
    {
        $call = Call::with('--no-configuration', '--bootstrap=bootstrap.php', 'tests')->script('/usr/bin/phpunit');

        $this->assertFallsBack($this->twins(Version::V10, 'passing'), $call, 'PHPUnit 9');
    }

    public static function renamings(): iterable
    {
        return self::onVersions([
            'a property' => ['Event/Dispatcher/DirectDispatcher.php', ['$subscribers', '>subscribers']],
        ]);
    }

    #[DataProvider('renamings')]
    public function testRenamedInternalRunsSequentially(Version $version, string $file, array $names): void
    {
        $twins = $this->twins($version, 'passing')->each(static function (Project $project) use ($file, $names): void {
            $project->ownVendor();
            foreach ($names as $name) {
                $project->replace("vendor/phpunit/phpunit/src/$file", $name, "{$name}Renamed");
            }
        });

        $this->assertFallsBack($twins, Call::with(), 'OK (4 tests');
    }

    private function assertFallsBack(Twins $twins, Call $call, string $shows): void
    {
        $comparison = $twins->compare($call->untraced());

        $this->assertSameReport($comparison, $shows);
        $this->assertMatchesRegularExpression('/\Atandem: .+\n\z/', $comparison->parallel->stderr);
        $this->assertSame(['A none', 'B none', 'C none'], $twins->parallel->notes('ran'));
    }
}
