<?php

declare(strict_types=1);

namespace App\Providers;

use Illuminate\Support\Facades\File;
use Illuminate\Support\Facades\Log;
use Illuminate\Support\Facades\ParallelTesting;
use Illuminate\Support\ServiceProvider;

final class AppServiceProvider extends ServiceProvider
{
    /** Gives each worker an export folder of its own. */
    public function boot(): void
    {
        config(['shop.exports' => storage_path('exports' . ParallelTesting::token())]);

        ParallelTesting::setUpProcess(static function (int $token): void {
            File::ensureDirectoryExists(storage_path("exports$token"));
            Log::info("Set up token $token");
        });
        ParallelTesting::tearDownProcess(static function (int $token): void {
            File::deleteDirectory(storage_path("exports$token"));
            Log::info("Tore down token $token");
        });
    }
}
