<?php

namespace PHPUnit\Event;

interface Event
{
}

enum Colour
{
    case Red;
    case Green;
}

abstract class Base implements Event
{
    private int $secret = 1;

    public function keep(int $secret): static
    {
        $this->secret = $secret;

        return $this;
    }
}

final class Happened extends Base
{
    public string $unset;

    public function __construct(private readonly mixed $payload, protected ?Happened $cause = null)
    {
    }

    public function payload(): mixed
    {
        return $this->payload;
    }
}

final class Destructive implements Event
{
    public function __destruct()
    {
    }
}

final class NoEvent
{
}
