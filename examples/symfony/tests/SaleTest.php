<?php

declare(strict_types=1);

namespace App\Tests;

use PHPUnit\Framework\Attributes\DataProvider;

final class SaleTest extends ShopTestCase
{
    #[DataProvider('quantities')]
    public function testLowersTheStock(int $quantity): void
    {
        $this->stockTea($quantity + 1);

        $this->client->jsonRequest('POST', '/products/tea/sales', ['quantity' => $quantity]);

        self::assertResponseIsSuccessful();
        self::assertSame(['tea' => 1], $this->stock());
    }
}
