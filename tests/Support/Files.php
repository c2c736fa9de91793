<?php

declare(strict_types=1);

namespace Tandem\Tests\Support;

use FilesystemIterator;
use RecursiveDirectoryIterator;
use RecursiveIteratorIterator;

/** Operations on whole folders. */
final class Files
{
    public static function temporaryFolder(): string
    {
        $folder = realpath(sys_get_temp_dir()) . '/tandem-test-' . bin2hex(random_bytes(6));
        mkdir($folder);

        return $folder;
    }

    public static function write(string $path, string $text): void
    {
        if (!is_dir(dirname($path))) {
            mkdir(dirname($path), recursive: true);
        }
        file_put_contents($path, $text);
    }

    /** @return array<string, string> The contents of all files below the folder, by relative path. */
    public static function read(string $folder): array
    {
        $files = [];
        foreach (self::walk($folder) as $path => $entry) {
            if ($entry->isFile()) {
                $files[substr($path, strlen($folder) + 1)] = (string) file_get_contents($path);
            }
        }
        ksort($files);

        return $files;
    }

    public static function copy(string $from, string $to): void
    {
        foreach (self::read($from) as $path => $text) {
            self::write("$to/$path", $text);
        }
    }

    public static function remove(string $folder): void
    {
        foreach (self::walk($folder) as $path => $entry) {
            $entry->isDir() && !$entry->isLink() ? rmdir($path) : unlink($path);
        }
        rmdir($folder);
    }

    /** @return iterable<string, \SplFileInfo> Children before their folders. Links are not followed. */
    public static function walk(string $folder): iterable
    {
        return new RecursiveIteratorIterator(
            new RecursiveDirectoryIterator($folder, FilesystemIterator::SKIP_DOTS),
            RecursiveIteratorIterator::CHILD_FIRST,
        );
    }
}
