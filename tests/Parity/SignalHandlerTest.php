<?php

declare(strict_types=1);

namespace Tandem\Tests\Parity;

use PHPUnit\Framework\Attributes\DataProvider;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Version;

/** PHP runs a test's asynchronous signal handler at any point, also between a hook and the method that it resumes. */
final class SignalHandlerTest extends EndToEnd
{
    public static function handlers(): iterable
    {
        return self::onVersions(['a handler that emits' => ['emits'], 'a handler that throws' => ['throws']]);
    }

    #[DataProvider('handlers')]
    public function testNoEventIsLost(Version $version, string $handler): void
    {
        // A worker resumes the dispatcher only if an extension listens there.
        $twins = $this->twins($version, 'async-signals', 'witness');
        $call = Call::with('--display-notices')->env(['HANDLER' => $handler]);

        $this->assertParity($twins, $call, 'signal 200');
    }
}
