<?php

declare(strict_types=1);

namespace App\Models;

use Illuminate\Database\Eloquent\Model;

/**
 * @property string $sku
 * @property int $stock
 */
final class Product extends Model
{
    public $incrementing = false;
    public $timestamps = false;
    protected $primaryKey = 'sku';
    protected $keyType = 'string';
    protected $fillable = ['sku', 'stock'];
}
