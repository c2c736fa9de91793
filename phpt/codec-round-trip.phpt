--TEST--
Seeded random values come back from the codec as they went in
--FILE--
<?php
use PHPUnit\Event\{Colour, Happened};

require __DIR__ . '/codec.inc';
require __DIR__ . '/events.inc';

function value(int $depth): mixed
{
    $several = static fn () => array_map(static fn () => value($depth - 1), range(0, mt_rand(0, 5)));

    return match (mt_rand(0, $depth > 0 ? 9 : 5)) {
        0 => [null, true, false, []][mt_rand(0, 3)],
        1 => [0, -1, 127, 128, PHP_INT_MAX, PHP_INT_MIN, mt_rand()][mt_rand(0, 6)],
        2 => [0.0, -0.0, INF, NAN, 1e-320, mt_rand() / 7][mt_rand(0, 5)],
        3 => str_repeat(chr(mt_rand(0, 255)), mt_rand(0, 700)),
        4 => 'often ' . mt_rand(0, 3),
        5 => Colour::cases()[mt_rand(0, 1)],
        6 => $several(),
        7 => [7 => value($depth - 1), "key\0" => value($depth - 1), -3 => value($depth - 1)],
        8 => (new Happened(value($depth - 1)))->keep(mt_rand()),
        9 => new Happened($several(), new Happened(value($depth - 1))),
    };
}

mt_srand(1);
$same = 0;
for ($round = 0; $round < 2000; $round++) {
    $value = value(4);
    $same += (int) (serialize(decode(encode($value))) === serialize($value));
}
var_dump($same);

$many = array_map(static fn (int $number) => 'text ' . $number % 5000, range(0, 10000));
var_dump(decode(encode($many)) === $many);
?>
--EXPECT--
int(2000)
bool(true)
