<?php

declare(strict_types=1);

namespace Tandem\Tests\Support;

use RuntimeException;

/** Hides what differs between two sequential runs too: times, memory figures, pids and random mock names. */
final class Mask
{
    private const PATTERNS = [
        'durations' => '/(?:Time: |done \[)\K[\d:.]+/',
        'memory' => '/Memory: \K[\d.]+ (?:bytes?|[KMG]B)/',
        'telemetry' => '/\[[\d:.]+ \/ [\d:.]+\] \[\d+ bytes\]/',
        'indentation as wide as the telemetry' => '/^ {56,62}(?! )/m',
        'XML times' => '/ (?:time|timestamp|generated)="\K[^"]*|<timestamp>\K[^<]*/',
        'XML resource usage' => '/ (?:\w*[mM]emoryUsage|\w*[cC]puTime)="\K[^"]*/',
        'TeamCity times and pids' => '/ (?:duration|flowId)=\'\K\d+/',
        'text coverage date' => '/Code Coverage Report:.*\n +\K\d{4}-\d\d-\d\d \d\d:\d\d:\d\d/',
        'HTML coverage date' => '/ at \K\w{3} \w{3} \d+ \d+:\d\d:\d\d \w+ \d{4}/',
        'JSON times' => '/"(?:time|generatedAt)": ?\K(?:"[^"]*"|[\d.e-]+)/',
        'mock names' => '/(?:MockObject|TestStub|Intersection)_(?:\w+_)?\K[0-9a-f]{8}\b/',
    ];

    public static function apply(string $text): string
    {
        return preg_replace(self::PATTERNS, '*', $text) ?? throw new RuntimeException(preg_last_error_msg());
    }

    /** Drops Tandem's own lines, which a traced run always has. */
    public static function withoutMessages(string $stderr): string
    {
        return (string) preg_replace('/^tandem: .*\n/m', '', $stderr);
    }
}
