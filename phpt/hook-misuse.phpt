--TEST--
Only a hooked method can enter its hook
--FILE--
<?php
require __DIR__ . '/application.inc';
$enter = "\0tandem\\internal\\enter";
var_dump(array_filter(range(-1, 400), $enter), $enter(), $enter('x'), "\0tandem\\internal\\answer"());
?>
--EXPECT--
array(0) {
}
bool(false)
bool(false)
NULL
