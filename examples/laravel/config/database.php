<?php

declare(strict_types=1);

return [
    'default' => 'pgsql',
    'connections' => [
        'pgsql' => [
            'driver' => 'pgsql',
            'host' => env('PGHOST', '127.0.0.1'),
            'port' => env('PGPORT', '5432'),
            'database' => 'tandem_example',
            'username' => env('PGUSER'),
            'password' => env('PGPASSWORD'),
            'charset' => 'utf8',
            'prefix' => '',
            'search_path' => 'public',
        ],
    ],
];
