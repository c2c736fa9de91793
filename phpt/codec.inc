<?php

function encode(mixed $value): string
{
    return "\0tandem\\internal\\encode"($value);
}

function decode(string $bytes): mixed
{
    return "\0tandem\\internal\\decode"($bytes);
}
