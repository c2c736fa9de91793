<?php

declare(strict_types=1);

namespace Example;

final class Collatz
{
    public static function steps(int $number): int
    {
        for ($steps = 0; $number > 1; $steps++) {
            $number = $number % 2 === 0 ? $number >> 1 : 3 * $number + 1;
        }

        return $steps;
    }

    /** The start below the limit that takes the most steps to reach 1. */
    public static function longestBelow(int $limit): int
    {
        $longest = 1;
        $most = 0;
        for ($start = 2; $start < $limit; $start++) {
            $steps = self::steps($start);
            if ($steps > $most) {
                [$longest, $most] = [$start, $steps];
            }
        }

        return $longest;
    }
}
