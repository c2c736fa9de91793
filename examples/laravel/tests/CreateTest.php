<?php

declare(strict_types=1);

namespace Tests;

use PHPUnit\Framework\Attributes\DataProvider;

final class CreateTest extends ShopTestCase
{
    #[DataProvider('quantities')]
    public function testAddsAProduct(int $quantity): void
    {
        $this->postJson('/products', ['sku' => 'tea', 'stock' => $quantity])->assertCreated();

        $this->assertDatabaseHas('products', ['sku' => 'tea', 'stock' => $quantity]);
    }
}
