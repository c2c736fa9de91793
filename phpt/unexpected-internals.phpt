--TEST--
Internals that are not as expected give one line and a sequential run without Tandem's options
--CAPTURE_STDIO--
STDOUT STDERR
--FILE--
<?php
require __DIR__ . '/application.inc';
(new PHPUnit\TextUI\Application())->run(['phpunit', '--parallel', '4', '--parallel-unit=method', 'tests']);
?>
--EXPECTF--
tandem: PHPUnit 11.5.0 does not have PHPUnit\TextUI\Application::%s() as expected, so the tests run sequentially
phpunit tests
