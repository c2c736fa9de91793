--TEST--
A hooked method keeps its arguments, its result and its line numbers when parallelism is not asked for
--FILE--
<?php
require __DIR__ . '/application.inc';
var_dump((new PHPUnit\TextUI\Application())->run(['phpunit', '--filter', 'x', '--', '--parallel']));
?>
--EXPECT--
phpunit --filter x -- --parallel
int(20)
