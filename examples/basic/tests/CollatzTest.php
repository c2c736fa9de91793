<?php

declare(strict_types=1);

namespace Example\Tests;

use Example\Collatz;
use PHPUnit\Framework\Attributes\TestWith;
use PHPUnit\Framework\TestCase;

final class CollatzTest extends TestCase
{
    #[TestWith([1, 0])]
    #[TestWith([6, 8])]
    #[TestWith([27, 111])]
    public function testCountsSteps(int $number, int $expected): void
    {
        self::assertSame($expected, Collatz::steps($number));
    }

    #[TestWith([100, 97])]
    #[TestWith([100_000, 77031])]
    #[TestWith([300_000, 230631])]
    public function testFindsTheLongestSequence(int $limit, int $expected): void
    {
        self::assertSame($expected, Collatz::longestBelow($limit));
    }
}
