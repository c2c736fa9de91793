<?php

declare(strict_types=1);

namespace App\Tests;

use PHPUnit\Framework\Attributes\DataProvider;

final class DeleteTest extends ShopTestCase
{
    #[DataProvider('quantities')]
    public function testRemovesAProduct(int $quantity): void
    {
        $this->stockTea($quantity);

        $this->client->request('DELETE', '/products/tea');

        self::assertResponseStatusCodeSame(204);
        self::assertSame([], $this->stock());
    }
}
