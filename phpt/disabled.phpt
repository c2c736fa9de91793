--TEST--
With tandem.enable=0, PHPUnit gets its arguments as they were typed
--INI--
tandem.enable=0
--FILE--
<?php
require __DIR__ . '/application.inc';
(new PHPUnit\TextUI\Application())->run(['phpunit', '--parallel=2']);
var_dump(function_exists("\0tandem\\internal\\enter"));
?>
--EXPECT--
phpunit --parallel=2
bool(false)
