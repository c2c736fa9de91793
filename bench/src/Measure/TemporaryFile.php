<?php

declare(strict_types=1);

namespace Tandem\Bench\Measure;

use Symfony\Component\Filesystem\Filesystem;

/** A file that lasts as long as this object. */
final class TemporaryFile
{
    public readonly string $path;

    public function __construct()
    {
        $this->path = (new Filesystem())->tempnam(sys_get_temp_dir(), 'tandem-bench-');
    }

    public function __destruct()
    {
        (new Filesystem())->remove($this->path);
    }

    public function read(): string
    {
        return (new Filesystem())->readFile($this->path);
    }
}
