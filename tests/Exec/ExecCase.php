<?php

declare(strict_types=1);

namespace Tandem\Tests\Exec;

use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Outcome;
use Tandem\Tests\Support\Process;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Version;

/** The base of tests that run `tandem exec`. */
abstract class ExecCase extends EndToEnd
{
    protected const READY = '{"type":"ready","units":["a"]}';
    protected const PASSED = '{"type":"test","name":"a","status":"passed"}';
    protected const DONE = '{"type":"done"}';

    protected Project $project;
    /** The shell code that starts the supervisor, which is "$@". */
    protected string $shell = 'exec "$@"';

    protected function setUp(): void
    {
        parent::setUp();
        $this->project = $this->sandbox->project('café and co', Version::usual());
    }

    /** @param string $options Separated by spaces. */
    protected function start(string $options, string ...$command): Process
    {
        $words = [...array_filter(explode(' ', $options)), ...($command ? ['--', ...$command] : [])];

        return $this->project->start(['sh', '-c', $this->shell, 'sh', Version::usual()->binary(), 'exec', ...$words]);
    }

    /** See fixtures/worker.php for what the names of units mean. */
    protected function startUnits(string $options, string ...$units): Process
    {
        return $this->start($options, Version::usual()->php(), __DIR__ . '/fixtures/worker.php', ...$units);
    }

    protected function runUnits(string $options, string ...$units): Outcome
    {
        return $this->startUnits($options, ...$units)->wait();
    }

    /** Runs one worker that sends `$ready`, answers each `run` with `$answer`, and exits with `$status`. */
    protected function converse(string $ready, string $answer, int $status = 0): Outcome
    {
        $this->project->write('ready', "$ready\n");
        $this->project->write('answer', "$answer\n");
        $script = 'cat ready >&4; while read -r line <&3 && [ "$line" != "$1" ]; do cat answer >&4; done; exit $2';

        return $this->start('--workers=1 --log-junit=logs/junit.xml', ...[
            'sh', '-c', $script, 'worker', '{"type":"stop"}', "$status",
        ])->wait();
    }

    /** @return list<string> What an XPath expression finds in logs/junit.xml. */
    protected function logged(string $query): array
    {
        return array_map(strval(...), simplexml_load_string($this->project->read('logs/junit.xml'))->xpath($query));
    }
}
