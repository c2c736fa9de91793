<?php

declare(strict_types=1);

namespace Tandem\Tests\Support;

/**
 * The Chrome trace of a run. A run that wrote none has an empty one.
 *
 * @phpstan-type Span array{name: string, ph: string, cat?: string, tid: int, ts: float, dur: float, args: array<mixed>}
 */
final class Trace
{
    /** @param list<Span> $events */
    private function __construct(public readonly array $events)
    {
    }

    public static function read(string $path): self
    {
        $text = is_file($path) ? (string) file_get_contents($path) : '';

        return new self($text === '' ? [] : json_decode($text, true, flags: JSON_THROW_ON_ERROR)['traceEvents']);
    }

    /** @return list<Span> The parts that workers ran, in the order of their starts. */
    public function parts(?string $name = null): array
    {
        $parts = array_filter(
            $this->events,
            static fn (array $event): bool => $event['ph'] === 'X'
                && ($event['cat'] ?? '') === 'part'
                && ($name === null || $event['name'] === $name),
        );
        usort($parts, static fn (array $a, array $b): int => $a['ts'] <=> $b['ts']);

        return $parts;
    }

    /** @return list<string> */
    public function names(): array
    {
        return array_column($this->parts(), 'name');
    }

    /** @return list<int> */
    public function slots(?string $name = null): array
    {
        $slots = array_unique(array_column($this->parts($name), 'tid'));
        sort($slots);

        return $slots;
    }

    /** How many tests workers finished. */
    public function tests(): int
    {
        return (int) array_sum(array_column(array_column($this->parts(), 'args'), 'tests'));
    }
}
