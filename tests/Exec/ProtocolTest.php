<?php

declare(strict_types=1);

namespace Tandem\Tests\Exec;

use PHPUnit\Framework\Attributes\DataProvider;

final class ProtocolTest extends ExecCase
{
    /** @return iterable<string, array{string, string, string}> */
    public static function malformedLines(): iterable
    {
        $test = static fn (string $fields): string => '{"type":"test",' . $fields . '}';

        yield 'not JSON' => ['Hello', '', 'not one JSON object. The line: Hello'];
        yield 'no units' => ['{"type":"ready"}', '', '"units" must be a list'];
        yield 'a nameless unit' => ['{"type":"ready","units":[1]}', '', 'a unit must be'];
        yield 'bad suites' => ['{"type":"ready","units":[{"name":"a","suites":"x"}]}', '', '"suites" must be'];
        yield 'a test before ready' => [self::PASSED, '', 'no unit to run'];
        yield 'ready twice' => [self::READY, self::READY, 'ready already'];
        yield 'done twice' => [self::READY, self::PASSED . "\n" . self::DONE . "\n" . self::DONE, 'no unit to run'];
        yield 'a list' => [self::READY, '[]', 'in "a": it is not one JSON object'];
        yield 'deep nesting' => [self::READY, str_repeat('[', 200000) . str_repeat(']', 200000), '[[[[...]'];
        yield 'an unknown type' => [self::READY, '{"type":"tset"}', '"type" must be'];
        yield 'no name' => [self::READY, $test('"status":"passed"'), '"name" must be'];
        yield 'an unknown status' => [self::READY, $test('"name":"a","status":"ok"'), '"status" must be'];
        yield 'a bad message' => [self::READY, $test('"name":"a","status":"failed","message":1'), '"message"'];
        yield 'bad attempts' => [self::READY, $test('"name":"a","status":"passed","attempts":0'), '"attempts"'];
    }

    #[DataProvider('malformedLines')]
    public function testAMalformedLineEndsTheRun(string $ready, string $answer, string $reason): void
    {
        $this->assertRefused($this->converse($ready, $answer), 'malformed line', $reason);
        $this->assertStringContainsString($reason, $this->logged('//error')[0]);
        $this->assertNothingLeft($this->project);
    }

    public function testAnEndlessLineEndsTheRun(): void
    {
        $this->assertRefused($this->start('--workers=1', 'sh', '-c', 'cat /dev/zero >&4')->wait(), '64 MiB');
    }

    public function testBomCrlfBlankLinesUnknownFieldsAndLongLinesAreAccepted(): void
    {
        $test = json_encode(['type' => 'test', 'name' => 'a', 'status' => 'passed', 'x' => str_repeat('x', 300000)]);

        $outcome = $this->converse("\u{feff}" . self::READY . "\r", "\r\n\n$test\r\n" . self::DONE . "\r");

        $this->assertExitCode(0, $outcome);
        $this->assertStringStartsWith("✓ a\n", $outcome->stdout);
    }

    public function testWorkersMustListTheSameUnits(): void
    {
        $script = 'printf \'{"type":"ready","units":["a","b%s"]}\n\' "$TEST_TOKEN" >&4; cat <&3';

        $outcome = $this->start('--workers=2', 'sh', '-c', $script)->wait();

        $this->assertRefused($outcome, 'different units', 'unit 1', '"b1"', '"b2"');
        $this->assertNothingLeft($this->project);
    }

    public function testASuiteWithoutUnitsIsRefused(): void
    {
        $this->assertRefused($this->runUnits('--workers=2'), 'listed no units');
    }

    public function testAWorkerThatNeverGetsReadyIsRefused(): void
    {
        $outcome = $this->start('--workers=2', 'sh', '-c', 'echo no such suite')->wait();

        $this->assertRefused($outcome);
        $this->assertStringContainsString('no such suite', $outcome->stderr);
    }

    public function testAUnitWithoutTestsIsAnError(): void
    {
        $outcome = $this->runUnits('--workers=1', 'nothing', 'pass');

        $this->assertExitCode(1, $outcome);
        $this->assertStringStartsWith("✗ nothing\n    The worker sent \"done\" without any", $outcome->stdout);
    }

    public function testAFailingShutdownFailsTheRun(): void
    {
        $outcome = $this->converse(self::READY, self::PASSED . "\n" . self::DONE, 5);

        $this->assertExitCode(1, $outcome);
        $this->assertStringContainsString('status 5', $outcome->messages());
        $this->assertCount(1, $this->logged('//error'));
    }

    /** @return iterable<array{string, string}> */
    public static function badCommandLines(): iterable
    {
        yield ['', "name the workers' command"];
        yield ['--workers=0 true', '--workers must be'];
        yield ['--workers', '--workers needs a value'];
        yield ['--timeout=soon true', '--timeout must be'];
        yield ['--shard=3/2 true', '--shard must be'];
        yield ['--recycle=0 true', '--recycle must be'];
        yield ['--log-junit= true', '--log-junit must be'];
        yield ['--log-junit=var true', 'cannot write the JUnit log'];
        yield ['--nonsense true', 'unknown option --nonsense'];
        yield ['-- no-such-worker', 'no-such-worker'];
    }

    #[DataProvider('badCommandLines')]
    public function testABadCommandLineIsRefused(string $words, string $reason): void
    {
        $this->assertRefused($this->start($words)->wait(), $reason);
    }
}
