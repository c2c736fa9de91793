<?php

declare(strict_types=1);

namespace App\Controller;

use App\Entity\Product;
use Doctrine\ORM\EntityManagerInterface;
use Symfony\Component\HttpFoundation\JsonResponse;
use Symfony\Component\HttpFoundation\Request;
use Symfony\Component\HttpFoundation\Response;
use Symfony\Component\HttpKernel\Attribute\AsController;
use Symfony\Component\Routing\Attribute\Route;

#[AsController]
final class ProductController
{
    public function __construct(private readonly EntityManagerInterface $entities)
    {
    }

    #[Route('/products', methods: 'GET')]
    public function list(): Response
    {
        $products = $this->entities->getRepository(Product::class)->findAll();

        return new JsonResponse(array_column($products, 'stock', 'sku'));
    }

    #[Route('/products', methods: 'POST')]
    public function create(Request $request): Response
    {
        $payload = $request->getPayload();
        $this->entities->persist(new Product($payload->getString('sku'), $payload->getInt('stock')));
        $this->entities->flush();

        return new Response(status: Response::HTTP_CREATED);
    }

    #[Route('/products/{sku:product}/sales', methods: 'POST')]
    public function sell(Request $request, Product $product): Response
    {
        if (!$product->sell($request->getPayload()->getInt('quantity'))) {
            return new Response(status: Response::HTTP_UNPROCESSABLE_ENTITY);
        }
        $this->entities->flush();

        return new JsonResponse($product);
    }

    #[Route('/products/{sku:product}', methods: 'DELETE')]
    public function delete(Product $product): Response
    {
        $this->entities->remove($product);
        $this->entities->flush();

        return new Response(status: Response::HTTP_NO_CONTENT);
    }
}
