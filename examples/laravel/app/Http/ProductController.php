<?php

declare(strict_types=1);

namespace App\Http;

use App\Models\Product;
use Illuminate\Contracts\View\View;
use Illuminate\Http\Request;
use Illuminate\Http\Response;

final class ProductController
{
    public function index(): View
    {
        return view('products', ['products' => Product::orderBy('sku')->get()]);
    }

    public function store(Request $request): Product
    {
        return Product::create($request->validate([
            'sku' => 'required|string|unique:products',
            'stock' => 'required|integer|min:0',
        ]));
    }

    public function sell(Request $request, Product $product): Product
    {
        $order = $request->validate(['quantity' => "required|integer|between:1,$product->stock"]);
        $product->decrement('stock', $order['quantity']);

        return $product;
    }

    public function destroy(Product $product): Response
    {
        $product->delete();

        return response()->noContent();
    }
}
