<?php

declare(strict_types=1);

namespace Tandem\Tests\Parity;

use PHPUnit\Framework\Attributes\DataProvider;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Files;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Source;
use Tandem\Tests\Support\Version;

/** Workers are the same PHP as the parent, however that is set up. */
final class PhpSettingsTest extends EndToEnd
{
    private const OPCACHE = ['-d', 'opcache.enable_cli=1', '-d', 'opcache.file_update_protection=0'];

    public static function settings(): iterable
    {
        return self::onVersions([
            '-d' => [Call::with()->php('-d', 'precision=7', '-duser_agent="a b;c"'), '"7","user_agent":"a b;c"'],
            '-c' => [Call::with()->php('-c', 'custom.ini'), '"5","user_agent":"","ini":"custom.ini"'],
            "PHPUnit's -d" => [Call::with('-d', 'precision=9')->env(['FROM_THE_SHELL' => "a=b\nc"]), '"precision":"9"'],
        ]);
    }

    #[DataProvider('settings')]
    public function testSettingsReachWorkers(Version $version, Call $call, string $shows): void
    {
        $this->assertParity($this->twins($version, 'settings'), $call, $shows);
    }

    #[DataProvider('versions')]
    public function testNoIniFilesAndChosenExtensions(Version $version): void
    {
        $call = Call::with()->php('-n', '-d', $version->pcov());
        // Debian builds as modules what other builds of PHP have inside.
        $modules = $version->phpVersion() === '8.2' ? [
            'ctype',
            'dom',
            'mbstring',
            'tokenizer',
            'xml',
            'xmlwriter',
        ] : [];
        foreach ($modules as $name) {
            $call = $call->php('-d', "extension=$name");
        }

        $this->assertParity($this->twins($version, 'settings'), $call, '"pcov"');
    }

    public static function compilers(): iterable
    {
        return self::onVersions(['opcache' => ['off'], 'tracing JIT' => ['tracing'], 'function JIT' => ['function']]);
    }

    #[DataProvider('compilers')]
    public function testOpcache(Version $version, string $jit): void
    {
        $twins = $this->twins($version, 'outcomes');
        $probe = 'Probe::log("jit", json_encode(["JIT" => opcache_get_status(false)["jit"]["on"] ?? false]))';
        $twins->each(static fn (Project $project) => Source::add($project, 'JitTest', $probe));
        $call = Call::with('--testdox')->php(...self::OPCACHE)
            ->php('-d', "opcache.jit=$jit", '-d', 'opcache.jit_buffer_size=64M', '-d', 'opcache.jit_hot_func=2');

        $this->assertParity($twins, $call, json_encode(['JIT' => $jit !== 'off']));
    }

    #[DataProvider('versions')]
    public function testFileCacheIsSharedWithRunsWithoutTandem(Version $version): void
    {
        $twins = $this->twins($version, 'outcomes');
        mkdir($cache = $this->sandbox->root . '/opcache');
        $call = Call::with()->php(...self::OPCACHE)->php('-d', "opcache.file_cache=$cache");

        $twins->parallel->run($call);
        $this->assertNotSame([], Files::read($cache));
        $this->assertParity($twins, $call, 'ERRORS!');
        $this->assertParity($twins, $call->php('-d', 'opcache.file_cache_only=1'), 'ERRORS!');
    }

    #[DataProvider('versions')]
    public function testFileCacheFilledWhileTandemWasIdle(Version $version): void
    {
        $twins = $this->twins($version, 'outcomes');
        mkdir($cache = $this->sandbox->root . '/opcache');
        $call = Call::with()->php(...self::OPCACHE)->php('-d', "opcache.file_cache=$cache");

        $twins->parallel->startSequential($call)->wait();
        $twins->parallel->run($call->askingBy()->php('-d', 'tandem.enable=0'));
        $twins->parallel->run($call->askingBy());
        $this->assertParity($twins, $call, 'ERRORS!');
    }
}
