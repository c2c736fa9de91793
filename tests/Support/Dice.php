<?php

declare(strict_types=1);

namespace Tandem\Tests\Support;

use Random\Engine\Mt19937;
use Random\Randomizer;

/** Seeded choices. */
final class Dice
{
    private readonly Randomizer $random;

    public function __construct(int $seed)
    {
        $this->random = new Randomizer(new Mt19937($seed));
    }

    public function between(int $least, int $most): int
    {
        return $this->random->getInt($least, $most);
    }

    public function chance(int $percent): bool
    {
        return $this->between(1, 100) <= $percent;
    }

    /**
     * @template T
     * @param non-empty-list<T> $choices
     * @return T
     */
    public function pick(array $choices): mixed
    {
        return $choices[$this->between(0, count($choices) - 1)];
    }
}
