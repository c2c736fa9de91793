<?php

declare(strict_types=1);

namespace App\Console\Commands;

use App\Models\Product;
use Illuminate\Console\Command;
use Illuminate\Support\Facades\File;

final class ExportStock extends Command
{
    protected $signature = 'shop:export';
    protected $description = 'Write the stock of every product to stock.json';

    public function handle(): void
    {
        File::put(config('shop.exports') . '/stock.json', Product::pluck('stock', 'sku')->toJson());
    }
}
