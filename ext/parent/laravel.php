<?php

/*
 * Returns a function that calls Laravel's process callbacks for one token, on a fresh application.
 */

return static function (string $root, int $token, bool $setUp): void {
    $_SERVER['LARAVEL_PARALLEL_TESTING'] = 1;

    if (trait_exists('Tests\CreatesApplication')) {
        $application = eval('return (new class { use \Tests\CreatesApplication; })->createApplication();');
    } else {
        $application = require $root . '/bootstrap/app.php';
        $application->make('Illuminate\Contracts\Console\Kernel')->bootstrap();
    }

    $parallelTesting = $application->make('Illuminate\Testing\ParallelTesting');
    $parallelTesting->resolveTokenUsing(static fn (): int => $token);

    if ($setUp) {
        $parallelTesting->callSetUpProcessCallbacks();
    } else {
        $parallelTesting->callTearDownProcessCallbacks();
    }

    $application->flush();
};
