<?php

/** @var iterable<\App\Models\Product> $products */

?>
<ul>
    @foreach ($products as $product)
        <li>{{ $product->sku }}: {{ $product->stock }}</li>
    @endforeach
</ul>
