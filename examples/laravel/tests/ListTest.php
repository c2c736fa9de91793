<?php

declare(strict_types=1);

namespace Tests;

use PHPUnit\Framework\Attributes\DataProvider;

final class ListTest extends ShopTestCase
{
    #[DataProvider('quantities')]
    public function testShowsTheStock(int $quantity): void
    {
        $this->stockTea($quantity);

        $this->get('/products')->assertOk()->assertSeeHtml("<li>tea: $quantity</li>");
    }
}
