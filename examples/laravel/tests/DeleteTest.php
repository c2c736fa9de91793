<?php

declare(strict_types=1);

namespace Tests;

use PHPUnit\Framework\Attributes\DataProvider;

final class DeleteTest extends ShopTestCase
{
    #[DataProvider('quantities')]
    public function testRemovesAProduct(int $quantity): void
    {
        $this->stockTea($quantity);

        $this->deleteJson('/products/tea')->assertNoContent();

        $this->assertDatabaseEmpty('products');
    }
}
