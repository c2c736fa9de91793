<?php

declare(strict_types=1);

namespace App\Tests;

use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\Attributes\Group;
use Symfony\Bridge\PhpUnit\ClockMock;

/** Passes only where the PHPUnit bridge's extension has stopped the clock. */
#[Group('time-sensitive')]
final class ClockTest extends ShopTestCase
{
    #[DataProvider('quantities')]
    public function testRecordsTheTimeOfASale(int $quantity): void
    {
        $this->stockTea($quantity);
        self::assertTrue(ClockMock::withClockMock());
        $tomorrow = time() + 86400;
        sleep(86400);

        $this->client->jsonRequest('POST', '/products/tea/sales', ['quantity' => $quantity]);

        self::assertSame($tomorrow, self::database()->fetchOne('SELECT lastSale FROM products'));
    }
}
