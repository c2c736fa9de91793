<?php

declare(strict_types=1);

namespace Tandem\Tests\Faults;

use PHPUnit\Framework\Attributes\DataProvider;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Generated\Soak;

/** The first seeds of tools/soak. */
final class SoakTest extends EndToEnd
{
    public static function seeds(): iterable
    {
        foreach (range(1, 16) as $seed) {
            yield "seed $seed" => [$seed];
        }
    }

    #[DataProvider('seeds')]
    public function testKilledWorkersLoseNothing(int $seed): void
    {
        $this->assertSame('', implode("\n", (new Soak($this->sandbox, $seed))->faults()));
    }
}
