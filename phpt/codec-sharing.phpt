--TEST--
The codec sends a string, a class and an object once, and keeps objects identical
--FILE--
<?php
use PHPUnit\Event\Happened;

require __DIR__ . '/codec.inc';
require __DIR__ . '/events.inc';

$shared = new Happened('a rather long message');
$bytes = encode([$shared, $shared, new Happened('a rather long message')]);
var_dump(substr_count($bytes, 'rather long'), substr_count($bytes, 'Happened'));
[$first, $second, $third] = decode($bytes);
var_dump($first === $second, $first === $third, $first == $third);
?>
--EXPECT--
int(1)
int(1)
bool(true)
bool(false)
bool(true)
