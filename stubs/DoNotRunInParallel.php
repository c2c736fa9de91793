<?php

declare(strict_types=1);

namespace PHPUnit\Framework\Attributes;

use Attribute;

/** No other test runs while this class or method does. */
#[Attribute(Attribute::TARGET_CLASS | Attribute::TARGET_METHOD)]
final class DoNotRunInParallel
{
}
