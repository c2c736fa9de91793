<?php

declare(strict_types=1);

namespace App\Tests;

use PHPUnit\Framework\Attributes\DataProvider;

final class CreateTest extends ShopTestCase
{
    #[DataProvider('quantities')]
    public function testAddsAProduct(int $quantity): void
    {
        $this->client->jsonRequest('POST', '/products', ['sku' => 'tea', 'stock' => $quantity]);

        self::assertResponseStatusCodeSame(201);
        self::assertSame(['tea' => $quantity], $this->stock());
    }
}
