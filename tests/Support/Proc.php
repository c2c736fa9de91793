<?php

declare(strict_types=1);

namespace Tandem\Tests\Support;

/** What Linux says about a process. Each answer is empty once the process is gone. */
final class Proc
{
    /** A letter, such as T for stopped. */
    public static function state(int $pid): string
    {
        return self::status($pid, 'State');
    }

    public static function parent(int $pid): int
    {
        return (int) self::status($pid, 'PPid');
    }

    public static function status(int $pid, string $field): string
    {
        return preg_match("/^$field:\\s+(\\w+)/m", (string) @file_get_contents("/proc/$pid/status"), $match)
            ? $match[1]
            : '';
    }
}
