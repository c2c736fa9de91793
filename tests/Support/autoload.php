<?php

/** Loads the tests' classes. It is not in the folder above, because `phpize --clean` deletes the PHP files there. */

declare(strict_types=1);

spl_autoload_register(static function (string $class): void {
    $prefix = 'Tandem\\Tests\\';
    if (str_starts_with($class, $prefix)) {
        require dirname(__DIR__) . '/' . strtr(substr($class, strlen($prefix)), '\\', '/') . '.php';
    }
});
