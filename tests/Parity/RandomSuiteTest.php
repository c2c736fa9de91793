<?php

declare(strict_types=1);

namespace Tandem\Tests\Parity;

use PHPUnit\Framework\Attributes\DataProvider;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Generated\RandomSuite;

/** The first seeds of tools/random-suites. */
final class RandomSuiteTest extends EndToEnd
{
    public static function seeds(): iterable
    {
        foreach (range(1, 36) as $seed) {
            yield "seed $seed" => [$seed];
        }
    }

    #[DataProvider('seeds')]
    public function testNoDifference(int $seed): void
    {
        $this->assertSame('', implode("\n", (new RandomSuite($this->sandbox, $seed))->faults()));
    }
}
