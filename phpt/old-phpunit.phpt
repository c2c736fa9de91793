--TEST--
A PHPUnit before 10.5 runs sequentially, and a path after --parallel stays a path
--ENV--
VERSION=10.4.2
--CAPTURE_STDIO--
STDOUT STDERR
--FILE--
<?php
require __DIR__ . '/application.inc';
(new PHPUnit\TextUI\Application())->run(['phpunit', '--parallel', 'tests']);
?>
--EXPECT--
tandem: PHPUnit 10.4.2 is older than 10.5, so the tests run sequentially
phpunit tests
