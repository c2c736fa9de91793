--TEST--
A bad worker count ends the script before PHPUnit starts
--CAPTURE_STDIO--
STDOUT STDERR
--FILE--
<?php
require __DIR__ . '/application.inc';
(new PHPUnit\TextUI\Application())->run(['phpunit', '--parallel=0']);
echo "not reached\n";
?>
--EXPECT--
tandem: --parallel must be a number of workers from 1 to 1024, or "auto", not "0"
