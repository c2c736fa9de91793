<?php

declare(strict_types=1);

namespace Tests;

use PHPUnit\Framework\Attributes\DataProvider;

final class ShortageTest extends ShopTestCase
{
    #[DataProvider('quantities')]
    public function testRefusesToSellMoreThanTheStock(int $quantity): void
    {
        $this->stockTea($quantity);

        $this->postJson('/products/tea/sales', ['quantity' => $quantity + 1])->assertUnprocessable();

        $this->assertDatabaseHas('products', ['sku' => 'tea', 'stock' => $quantity]);
    }
}
