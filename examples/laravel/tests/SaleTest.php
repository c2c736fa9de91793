<?php

declare(strict_types=1);

namespace Tests;

use PHPUnit\Framework\Attributes\DataProvider;

final class SaleTest extends ShopTestCase
{
    #[DataProvider('quantities')]
    public function testLowersTheStock(int $quantity): void
    {
        $this->stockTea($quantity + 1);

        $this->postJson('/products/tea/sales', ['quantity' => $quantity])->assertOk();

        $this->assertDatabaseHas('products', ['sku' => 'tea', 'stock' => 1]);
    }
}
