<?php

declare(strict_types=1);

namespace Tandem;

use Attribute;

/** Tests that hold a lock of the same name never run at the same time. */
#[Attribute(Attribute::TARGET_CLASS | Attribute::TARGET_METHOD | Attribute::IS_REPEATABLE)]
final class Lock
{
    public function __construct(public readonly string $name)
    {
    }
}
