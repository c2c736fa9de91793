<?php

declare(strict_types=1);

namespace Tests;

use App\Models\Product;
use Illuminate\Foundation\Testing\RefreshDatabase;
use Illuminate\Foundation\Testing\TestCase;

/** Every test inserts the same key, so no two can use one database at once. */
abstract class ShopTestCase extends TestCase
{
    use RefreshDatabase;

    /** @return iterable<array{int}> DATA_SETS in the environment scales the suite. */
    public static function quantities(): iterable
    {
        foreach (range(1, (int) (getenv('DATA_SETS') ?: 60)) as $quantity) {
            yield [$quantity];
        }
    }

    protected function stockTea(int $stock): void
    {
        Product::create(['sku' => 'tea', 'stock' => $stock]);
    }
}
