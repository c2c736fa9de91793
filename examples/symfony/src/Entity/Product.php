<?php

declare(strict_types=1);

namespace App\Entity;

use Doctrine\ORM\Mapping as ORM;

#[ORM\Entity]
#[ORM\Table('products')]
class Product
{
    #[ORM\Column(nullable: true)]
    public ?int $lastSale = null;

    public function __construct(
        #[ORM\Id]
        #[ORM\Column]
        public string $sku,
        #[ORM\Column]
        public int $stock,
    ) {
    }

    public function sell(int $quantity): bool
    {
        if ($quantity < 1 || $quantity > $this->stock) {
            return false;
        }
        $this->stock -= $quantity;
        $this->lastSale = time();

        return true;
    }
}
