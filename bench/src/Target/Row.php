<?php

declare(strict_types=1);

namespace Tandem\Bench\Target;

/** One target and what was measured for it. */
final class Row
{
    public function __construct(
        public readonly string $subject,
        public readonly string $target,
        public readonly string $figure,
        public readonly bool $met,
        public readonly string $detail,
    ) {
    }

    /** @return list<string> */
    public function cells(): array
    {
        return [$this->subject, $this->target, $this->figure, $this->met ? 'yes' : 'no', $this->detail];
    }
}
