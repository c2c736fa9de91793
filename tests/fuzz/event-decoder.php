<?php

/*
 * Usage: php -d extension=FUZZER.so event-decoder.php VENDOR CORPUS [libFuzzer's options]
 *
 * Seeds the corpus with one real encoding of each kind of input, then fuzzes. See tests/README.md.
 */

declare(strict_types=1);

use PHPUnit\Event\Code\ComparisonFailure;
use PHPUnit\Event\Code\IssueTrigger\IssueTrigger;
use PHPUnit\Event\Code\ThrowableBuilder;
use PHPUnit\Event\Facade;
use PHPUnit\Event\Test;
use PHPUnit\Framework\TestCase;
use PHPUnit\TextUI\CliArguments\Builder;
use PHPUnit\TextUI\Configuration\Registry;
use PHPUnit\TextUI\XmlConfiguration\DefaultConfiguration;

[, $vendor, $corpus] = $argv;
require "$vendor/autoload.php";

$emitter = Facade::emitter();
Registry::init((new Builder($emitter))->fromParameters([]), DefaultConfiguration::create(), $emitter);

$test = new class ('testOne') extends TestCase {
    public function testOne(): void
    {
    }
};
$other = clone $test;
$other->setData('named', [1, 'two']);
$own = $test->valueObjectForEvents();
$foreign = $other->valueObjectForEvents();
$thrown = ThrowableBuilder::from(new LogicException('outer', 0, new Error('inner')));
$details = [false, false, false, false, IssueTrigger::from(null, null), ''];

$events = [
    new Test\Prepared(fuzz_telemetry(), $own),
    new Test\Finished(fuzz_telemetry(), $foreign, 3),
    new Test\Failed(fuzz_telemetry(), $foreign, $thrown, new ComparisonFailure('a', 'b', '-a +b')),
    new Test\DeprecationTriggered(fuzz_telemetry(), $own, 'old', '/work/a.php', 1, ...$details),
];
foreach ($events as $number => $event) {
    file_put_contents("$corpus/event-$number", 'e' . fuzz_encode($test, $event));
    file_put_contents("$corpus/foreign-$number", 'k' . fuzz_encode(new stdClass(), $event));
}
file_put_contents("$corpus/selection", "s\x01K\x00\x01m\x02\x07\x00\x00\x02\x00\x01a\x00\x01\x01b\x00");
file_put_contents("$corpus/coverage", "c\x00\x0a\x01\x07\x01f\x0a\x01\x04\x06\x04\x02\x09\x00");

fuzz_event_decoder($test, ['fuzzer', ...array_slice($argv, 2)]);
