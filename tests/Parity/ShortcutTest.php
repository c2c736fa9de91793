<?php

declare(strict_types=1);

namespace Tandem\Tests\Parity;

use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\Attributes\Group;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Source;
use Tandem\Tests\Support\Twins;
use Tandem\Tests\Support\Version;

/** Shortcuts apply only to PHPUnit code that they were verified against, and change nothing that can be seen. */
final class ShortcutTest extends EndToEnd
{
    #[DataProvider('versions')]
    public function testAllAreOnForReleasedPhpunit(Version $version): void
    {
        $shortcuts = $this->shortcuts($this->twins($version, 'outcomes'), Call::with('--testdox'));

        $this->assertArrayHasKey('telemetry', $shortcuts);
        $this->assertSame([], array_diff($shortcuts, ['on']));
    }

    #[DataProvider('versions')]
    public function testAllCanBeTurnedOff(Version $version): void
    {
        $call = Call::with('--testdox', '--log-junit=logs/junit.xml')->php('-d', 'tandem.shortcuts=0');

        $this->assertNotContains('on', $this->shortcuts($this->twins($version, 'outcomes'), $call));
    }

    #[DataProvider('versions')]
    public function testAnEditedMethodTurnsItsShortcutOff(Version $version): void
    {
        $twins = $this->twins($version, 'passing')->each(static function (Project $project): void {
            $project->ownVendor();
            $file = 'vendor/phpunit/phpunit/src/Event/Emitter/DispatchingEmitter.php';
            $edit = '$0 getenv("TEST_TOKEN") && \Probe::note("edited");';
            $project->write($file, preg_replace('/function telemetryInfo\(\)[^{]*\{/', $edit, $project->read($file)));
            $project->write('prepend.php', '<?php require __DIR__ . "/Probe.php";');
        });
        $shortcuts = $this->shortcuts($twins, Call::with()->php('-d', 'auto_prepend_file=prepend.php'));

        $this->assertSame('off', $shortcuts['telemetry']);
        $this->assertContains('on', $shortcuts);
        $this->assertGreaterThanOrEqual(4 * 4, count($twins->parallel->notes('edited')));
    }

    public static function readers(): iterable
    {
        return self::onVersions([
            'the default printer' => [Call::with()],
            'TestDox' => [Call::with('--testdox')],
            'the loggers' => [
                Call::with('--teamcity', '--log-junit=logs/junit.xml', '--log-events-text=logs/events.txt'),
            ],
            'a serialising subscriber' => [Call::with()->env(['WITNESS' => 'serialises'])],
        ]);
    }

    #[DataProvider('readers')]
    #[Group('sanitize')]
    public function testDescriptionsOfChangedData(Version $version, Call $call): void
    {
        $this->assertParity($this->twins($version, 'mutation', 'passing', 'witness'), $call, 'Relabels');
    }

    public static function mixtures(): iterable
    {
        return self::onVersions([
            'all of them' => [Call::with(), 'trait parent'],
            'a group' => [Call::with('--group=own'), 'markedTwice'],
            'a serialising subscriber' => [Call::with()->env(['WITNESS' => 'serialises']), 'markedAgain'],
        ]);
    }

    #[DataProvider('mixtures')]
    #[Group('sanitize')]
    public function testMethodsWithAndWithoutMetadata(Version $version, Call $call, string $shows): void
    {
        $this->assertParity($this->twins($version, 'markings', 'witness'), $call, $shows);
    }

    public static function parsers(): iterable
    {
        return self::onVersions(['replaced' => ['replaced'], 'wrapped' => ['wrapped'], 'a filled cache' => ['cache']]);
    }

    #[DataProvider('parsers')]
    public function testMetadataThatTheProjectAdds(Version $version, string $parser): void
    {
        $call = Call::with()->env(['PARSER' => $parser]);

        $this->assertParity($this->twins($version, 'own-parser'), $call, 'Tests: 3, Assertions: 5, Failures: 2');
    }

    public function testDestructorsOfNativeLibrariesRun(): void
    {
        $twins = $this->twins(Version::V11, 'native-library')->each(static function (Project $project): void {
            $project->start(['cc', '-shared', '-fPIC', '-z', 'nodelete', '-o', 'library.so', 'library.c'])->wait();
            Source::add($project, 'ATest', 'FFI::cdef("void open_handle(void);", "./library.so")->open_handle()');
        });
        $this->assertParity($twins, Call::with('--process-isolation'), 'handle left open');
        $this->assertExitCode(3, $this->assertParity($twins, Call::with(), 'OK (1 test')->parallel);
    }

    /** @return array<string, string> "on" or "off", by shortcut. */
    private function shortcuts(Twins $twins, Call $call): array
    {
        $messages = $this->assertParity($twins, $call->env(['TANDEM_EXPLAIN' => '1']))->parallel->messages();
        preg_match_all('/^tandem: shortcut (.+?): (on$|off(?= \(.+\)$))/m', $messages, $lines);
        $this->assertNotSame([], $lines[0], $messages);

        return array_combine($lines[1], $lines[2]);
    }
}
