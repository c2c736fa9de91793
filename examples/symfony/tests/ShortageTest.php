<?php

declare(strict_types=1);

namespace App\Tests;

use PHPUnit\Framework\Attributes\DataProvider;

final class ShortageTest extends ShopTestCase
{
    #[DataProvider('quantities')]
    public function testRefusesToSellMoreThanTheStock(int $quantity): void
    {
        $this->stockTea($quantity);

        $this->client->jsonRequest('POST', '/products/tea/sales', ['quantity' => $quantity + 1]);

        self::assertResponseStatusCodeSame(422);
        self::assertSame(['tea' => $quantity], $this->stock());
    }
}
