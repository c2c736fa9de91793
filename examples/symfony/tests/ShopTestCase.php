<?php

declare(strict_types=1);

namespace App\Tests;

use Doctrine\DBAL\Connection;
use Symfony\Bundle\FrameworkBundle\KernelBrowser;
use Symfony\Bundle\FrameworkBundle\Test\WebTestCase;

/** Every test inserts the same key, so each needs the last one rolled back, and a database to itself. */
abstract class ShopTestCase extends WebTestCase
{
    protected KernelBrowser $client;

    /** @return iterable<array{int}> DATA_SETS in the environment scales the suite. */
    public static function quantities(): iterable
    {
        foreach (range(1, (int) (getenv('DATA_SETS') ?: 60)) as $quantity) {
            yield [$quantity];
        }
    }

    protected function setUp(): void
    {
        $this->client = self::createClient();
    }

    protected function tearDown(): void
    {
        unset($this->client);
        parent::tearDown();
    }

    protected function stockTea(int $stock): void
    {
        self::database()->insert('products', ['sku' => 'tea', 'stock' => $stock]);
    }

    /** @return array<string, int> */
    protected function stock(): array
    {
        return self::database()->fetchAllKeyValue('SELECT sku, stock FROM products');
    }

    protected static function database(): Connection
    {
        return self::getContainer()->get(Connection::class);
    }
}
