<?php

declare(strict_types=1);

namespace Tandem\Tests\Support;

use Closure;
use RuntimeException;

/** Waits for something that another process does. The deadline only keeps a broken run from hanging. */
final class Wait
{
    private const DEADLINE = 180;

    /**
     * @template T
     * @param Closure(): T $condition
     * @return T The first value that is true.
     */
    public static function until(string $what, Closure $condition): mixed
    {
        $end = time() + self::DEADLINE;
        while (!($value = $condition())) {
            if (time() > $end) {
                throw new RuntimeException('Waited ' . self::DEADLINE . " seconds in vain until $what.");
            }
            usleep(4000);
            clearstatcache();
        }

        return $value;
    }
}
