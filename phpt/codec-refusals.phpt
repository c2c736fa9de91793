--TEST--
The decoder builds nothing but PHPUnit's events and values, with properties of the right types
--FILE--
<?php
use PHPUnit\Event\{Destructive, Happened, NoEvent};

require __DIR__ . '/codec.inc';
require __DIR__ . '/events.inc';

$good = encode(new Happened('x'));
$inputs = [
    encode(new ArrayObject()),
    encode(new NoEvent()),
    encode(new Destructive()),
    str_replace("Happened\x04\x04\x02", "Happened\x04\x06\x01x", $good),
    str_replace("Happened\x04", "Happened\x05", $good),
    str_repeat("\x09\x01", 600),
    "\x0c\x00",
];
foreach ($inputs as $bytes) {
    try {
        var_dump(decode($bytes));
    } catch (ValueError $error) {
        echo $error->getMessage(), "\n";
    }
}

$refused = 0;
for ($length = 0; $length < strlen($good); $length++) {
    try {
        decode(substr($good, 0, $length));
    } catch (ValueError) {
        $refused++;
    }
}
var_dump($refused === strlen($good));
?>
--EXPECT--
an object of class ArrayObject is not one of PHPUnit's events or values
an object of class PHPUnit\Event\NoEvent is not one of PHPUnit's events or values
an object of class PHPUnit\Event\Destructive is not one of PHPUnit's events or values
a property of PHPUnit\Event\Happened has the wrong type
PHPUnit\Event\Happened has other properties than where the test ran
a value is nested too deeply
a value refers to one that was not sent
bool(true)
