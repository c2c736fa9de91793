<?php

declare(strict_types=1);

use Illuminate\Database\Migrations\Migration;
use Illuminate\Database\Schema\Blueprint;
use Illuminate\Support\Facades\Schema;

return new class extends Migration {
    public function up(): void
    {
        Schema::create('products', static function (Blueprint $table): void {
            $table->string('sku')->primary();
            $table->integer('stock');
        });
    }

    public function down(): void
    {
        Schema::drop('products');
    }
};
