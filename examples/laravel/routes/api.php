<?php

declare(strict_types=1);

use App\Http\ProductController;
use Illuminate\Support\Facades\Route;

Route::get('products', [ProductController::class, 'index']);
Route::post('products', [ProductController::class, 'store']);
Route::post('products/{product}/sales', [ProductController::class, 'sell']);
Route::delete('products/{product}', [ProductController::class, 'destroy']);
