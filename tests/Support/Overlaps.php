<?php

declare(strict_types=1);

namespace Tandem\Tests\Support;

/** Reads what the overlap fixture noted. */
final class Overlaps
{
    /** @return array<string, list<string>> For each piece of work, the others that ran at some time during it. */
    public static function in(Project $project): array
    {
        $running = $overlaps = [];
        foreach ($project->notes('work') as $line) {
            $name = substr($line, 1);
            if ($line[0] === '-') {
                unset($running[$name]);
                continue;
            }
            $overlaps[$name] = array_values($running);
            foreach ($running as $other) {
                $overlaps[$other][] = $name;
            }
            $running[$name] = $name;
        }

        return $overlaps;
    }
}
