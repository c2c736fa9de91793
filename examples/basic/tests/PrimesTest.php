<?php

declare(strict_types=1);

namespace Example\Tests;

use Example\Primes;
use PHPUnit\Framework\Attributes\TestWith;
use PHPUnit\Framework\TestCase;

final class PrimesTest extends TestCase
{
    #[TestWith([1, false])]
    #[TestWith([2, true])]
    #[TestWith([91, false])]
    #[TestWith([7919, true])]
    public function testRecognisesPrimes(int $number, bool $expected): void
    {
        self::assertSame($expected, Primes::isPrime($number));
    }

    #[TestWith([100, 25])]
    #[TestWith([100_000, 9592])]
    #[TestWith([1_000_000, 78498])]
    public function testCountsPrimes(int $limit, int $expected): void
    {
        self::assertSame($expected, Primes::countBelow($limit));
    }
}
