<?php

declare(strict_types=1);

namespace Tandem;

use Attribute;

/** This class's tests may go to different workers. Its before-class and after-class methods then run in each. */
#[Attribute(Attribute::TARGET_CLASS)]
final class Splittable
{
}
