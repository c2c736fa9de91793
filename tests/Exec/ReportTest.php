<?php

declare(strict_types=1);

namespace Tandem\Tests\Exec;

final class ReportTest extends ExecCase
{
    public function testResultsAndOutputComeInSuiteOrder(): void
    {
        $outcome = $this->runUnits(
            '--workers=2',
            'await last,print slow,pass one',
            'fail',
            'skip',
            'retry',
            'warn careful,pass two,pass three,note last',
        );

        $this->assertExitCode(1, $outcome);
        $this->assertSame(<<<'TEXT'
            slow
            await last,print slow,pass one
              ✓ one
            ✗ fail
                first line
                second line
            ○ skip
            ✓ retry
            warn careful,pass two,pass three,note last
              ✓ two
              ✓ three

            Retried tests:
              retry (passed on attempt 3)

            Failures and errors:
              fail

            Tests: 6, passed: 4, failed: 1, errors: 0, skipped: 1

            TEXT, $outcome->stdout);
        $this->assertSame("careful\n", $outcome->stderr);
    }

    public function testNothingIsLostOnAPipeThatDoesNotBlock(): void
    {
        $message = str_repeat('x', 4 << 20);
        $test = json_encode(['type' => 'test', 'name' => 'a', 'status' => 'passed', 'message' => $message]);
        $unblock = escapeshellarg(PHP_BINARY) . ' -r "stream_set_blocking(STDOUT, false);"';
        $this->shell = "{ $unblock; \"\$@\"; } | cat";

        $outcome = $this->converse(self::READY, "$test\n" . self::DONE);

        $this->assertSame(strlen($message), substr_count($outcome->stdout, 'x'));
    }

    public function testSuitesMakeATree(): void
    {
        $unit = static fn (string ...$suites): array => ['name' => 'a', 'suites' => $suites];
        $units = [$unit('x', 'y'), $unit('x', 'y'), $unit('x'), $unit('x', 'z'), $unit('w', 'z'), 'a'];

        $ready = json_encode(['type' => 'ready', 'units' => $units]);
        $outcome = $this->converse($ready, self::PASSED . "\n" . self::DONE);

        $this->assertExitCode(0, $outcome);
        $this->assertStringStartsWith(
            "x\n  y\n    ✓ a\n    ✓ a\n  ✓ a\n  z\n    ✓ a\nw\n  z\n    ✓ a\n✓ a\n\n",
            $outcome->stdout,
        );
        $this->assertSame(['x > y', 'x', 'x > z', 'w > z', 'a'], $this->logged('//testsuite/@name'));
    }

    public function testJunitHasEachVerdict(): void
    {
        $this->runUnits('--workers=2 --log-junit=logs/new/../junit.xml', 'pass', 'fail', 'skip', 'kill');

        $this->assertSame(['pass', 'fail', 'skip', 'kill'], $this->logged('//testcase/@name'));
        $this->assertSame(['4', '1', '1', '1'], $this->logged('/testsuites/@*[name() != "time"]'));
        $this->assertSame(["first line\nsecond line"], $this->logged('//testcase[@name="fail"]/failure'));
        $this->assertSame(['skip'], $this->logged('//testcase[skipped]/@name'));
        $this->assertStringContainsString('SIGKILL', $this->logged('//testcase[@name="kill"]/error/@message')[0]);
    }

    public function testNamesAndMessagesStayText(): void
    {
        $sent = "<é>&\\\" ]]> \\u001b[2J \\u0000 \\u009b \\uffff \xff";
        $shown = "<é>&\" ]]> \\x1b[2J \\x00 \\x9b \u{ffff} \u{fffd}";
        $logged = str_replace("\u{ffff}", "\u{fffd}", $shown);
        $test = "{\"type\":\"test\",\"status\":\"failed\",\"name\":\"$sent\\n\",\"message\":\"$sent\\r\\nnext\"}";

        $outcome = $this->converse(self::READY, "$test\n" . self::DONE);

        $this->assertStringStartsWith("a\n  ✗ $shown\\x0a\n      $shown\n      next\n", $outcome->stdout);
        $this->assertSame(["$logged\\x0a"], $this->logged('//testcase/@name'));
        $this->assertSame(["$logged\nnext"], $this->logged('//failure'));
    }

    public function testAKilledSupervisorLeavesARedLogAndNoWorker(): void
    {
        $this->runUnits('--log-junit=logs/junit.xml', 'pass');
        $process = $this->startUnits('--workers=2 --log-junit=logs/junit.xml', 'await never');
        $this->project->await('ran', 2);
        $process->kill();

        $this->assertSame(['the run did not finish.'], $this->logged('//error'));
        $this->assertNothingLeft($this->project);
    }

    public function testTheWorkerInTheManualRuns(): void
    {
        preg_match('/```sh\n(#!.*?)```/s', file_get_contents(__DIR__ . '/../../docs/exec.md'), $example);
        $this->project->write('worker.sh', $example[1]);
        $this->project->write('tests/a.sh', 'true');
        $this->project->write('tests/b.sh', 'false');

        $outcome = $this->start('--workers=2', 'bash', 'worker.sh')->wait();

        $this->assertExitCode(1, $outcome);
        $this->assertStringStartsWith("✓ tests/a.sh\n✗ tests/b.sh\n", $outcome->stdout);
    }
}
