<?php

declare(strict_types=1);

namespace Example;

final class Primes
{
    public static function countBelow(int $limit): int
    {
        $count = 0;
        for ($number = 2; $number < $limit; $number++) {
            $count += (int) self::isPrime($number);
        }

        return $count;
    }

    public static function isPrime(int $number): bool
    {
        for ($divisor = 2; $divisor * $divisor <= $number; $divisor++) {
            if ($number % $divisor === 0) {
                return false;
            }
        }

        return $number > 1;
    }
}
