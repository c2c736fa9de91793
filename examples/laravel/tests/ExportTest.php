<?php

declare(strict_types=1);

namespace Tests;

use PHPUnit\Framework\Attributes\DataProvider;

final class ExportTest extends ShopTestCase
{
    #[DataProvider('quantities')]
    public function testWritesTheStockToAFile(int $quantity): void
    {
        $this->stockTea($quantity);

        $this->artisan('shop:export')->assertSuccessful();

        $this->assertStringEqualsFile(config('shop.exports') . '/stock.json', "{\"tea\":$quantity}");
    }
}
