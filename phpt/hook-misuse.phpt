--TEST--
Only a hooked method can enter its hook
--FILE--
<?php
require __DIR__ . '/application.inc';
$entered = array_filter(range(-1, 400), static fn (int $hook) => tandem\internal\enter($hook));
var_dump($entered, tandem\internal\enter(), tandem\internal\enter('x'), tandem\internal\answer());
?>
--EXPECT--
array(0) {
}
bool(false)
bool(false)
NULL
