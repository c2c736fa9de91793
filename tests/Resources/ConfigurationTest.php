<?php

declare(strict_types=1);

namespace Tandem\Tests\Resources;

use PHPUnit\Framework\Attributes\DataProvider;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Source;
use Tandem\Tests\Support\Version;

/** tandem.json. */
final class ConfigurationTest extends EndToEnd
{
    public static function counts(): iterable
    {
        return [
            'from the file' => ['{"parallel": 3}', [], [], 3],
            'with a BOM, CRLF and a schema' => [
                "\u{FEFF}{\r\n\"\$schema\": \"x\",\r\n\"parallel\": 2\r\n}\r\n",
                [],
                [],
                2,
            ],
            'the environment beats the file' => ['{"parallel": 3}', [], ['TANDEM_PARALLEL' => '2'], 2],
            'the command line beats the file' => ['{"parallel": 3}', ['--parallel=2'], [], 2],
            'the command line turns it off' => ['{"parallel": 3}', ['--parallel=1'], [], 0],
            'other keys do not ask for workers' => ['{"unit": "method"}', [], [], 0],
            'auto under a cap' => ['{"parallel": "auto", "maxWorkers": 1}', [], [], 1],
        ];
    }

    #[DataProvider('counts')]
    public function testWorkerCount(string $json, array $words, array $environment, int $workers): void
    {
        $project = $this->project(Version::usual());
        $project->write('tandem.json', $json);
        foreach (['ATest', 'BTest', 'CTest'] as $class) {
            Source::add($project, $class, "Probe::meet('all', $workers)");
        }

        $this->assertExitCode(0, $project->run(Call::with()->askingBy(...$words)->env($environment)));
        $this->assertCount($workers, $project->trace()->slots());
    }

    public static function configurationOptions(): iterable
    {
        return [[['-c', '../phpunit.xml']], [['--configuration=..']], [['-c../phpunit.xml']]];
    }

    #[DataProvider('configurationOptions')]
    public function testFileIsBesidePhpunitXml(array $arguments): void
    {
        $project = $this->project(Version::usual(), 'passing');
        $project->configure(['parallel' => 2, 'setup' => 'pwd >> var/setup']);
        $project->write('var/tandem.json', 'not the right file');
        $call = Call::with(...$arguments)->askingBy()->script('../vendor/bin/phpunit')->inShell('cd var && exec "$@"');

        $this->assertExitCode(0, $project->run($call));
        $this->assertSame([$project->root], array_unique($project->notes('setup')));
    }

    public static function badFiles(): iterable
    {
        return [
            'an unknown key' => ['{"paralel": 2}', ['paralel', 'parallel']],
            'a bad count' => ['{"parallel": "many"}', ['parallel', 'auto']],
            'no workers' => ['{"parallel": 0}', ['parallel']],
            'a fraction' => ['{"maxWorkers": 2.5}', ['maxWorkers']],
            'a bad unit' => ['{"unit": "file"}', ['unit', 'suite', 'class', 'method']],
            'a negative timeout' => ['{"timeout": -1}', ['timeout']],
            'a string for a flag' => ['{"retryCrashed": "false"}', ['retryCrashed', 'true']],
            'a flag for a number' => ['{"recycle": true}', ['recycle']],
            'a number for a path' => ['{"timings": 3}', ['timings']],
            'a list for a command' => ['{"setup": ["make"]}', ['setup']],
            'null for a command' => ['{"teardown": null}', ['teardown']],
            'a bad placement' => ['{"extensions": {"Witness": "child"}}', ['Witness', 'worker', 'parent', 'both']],
            'a list of extensions' => ['{"extensions": ["Witness"]}', ['extensions']],
            'a list' => ['[]', []],
            'broken JSON' => ['{"parallel": 2,', []],
            'nothing' => ['', []],
        ];
    }

    #[DataProvider('badFiles')]
    public function testBadFile(string $json, array $words): void
    {
        $project = $this->project(Version::usual(), 'passing');
        $project->write('tandem.json', $json);

        $this->assertRefused($project->run(Call::with()), 'tandem.json', ...$words);
        $this->assertSame([], $project->notes('ran'));
    }

    public function testRetryCrashed(): void
    {
        $project = $this->project(Version::usual(), 'crash');
        $project->configure(['retryCrashed' => true]);

        $this->assertExitCode(0, $project->run(Call::with()->env(['DEATHS' => '1'])));
        $this->assertCount(1, $project->notes('deaths'));
    }
}
