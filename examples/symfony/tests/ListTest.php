<?php

declare(strict_types=1);

namespace App\Tests;

use PHPUnit\Framework\Attributes\DataProvider;

final class ListTest extends ShopTestCase
{
    #[DataProvider('quantities')]
    public function testShowsTheStock(int $quantity): void
    {
        $this->stockTea($quantity);

        $this->client->request('GET', '/products');

        self::assertSame("{\"tea\":$quantity}", $this->client->getResponse()->getContent());
    }
}
