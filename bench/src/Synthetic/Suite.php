<?php

declare(strict_types=1);

namespace Tandem\Bench\Synthetic;

use Random\Engine\Mt19937;
use Random\Randomizer;

/** The generated suites. */
enum Suite: string
{
    case Plain = 'plain';
    case SmallTests = 'small-tests';
    case DataSets = 'data-sets';
    case Isolated = 'isolated';
    case Cpu = 'cpu';
    case Waiting = 'waiting';
    case SlowDataSets = 'slow-data-sets';
    case Uneven = 'uneven';
    case Backlog20k = 'backlog-20k';
    case Backlog200k = 'backlog-200k';
    case SlowBacklog = 'slow-backlog';

    public const WAITING_WORKERS = 32;
    public const WAITING_SECONDS = 10;
    public const SHARDS = 8;
    private const SHARD_SECONDS = 2;

    /** Writes the suite into a folder of its name under $parent, and returns that folder. */
    public function generate(string $parent, string $vendor): string
    {
        $writer = new Writer("$parent/$this->value", $vendor);
        match ($this) {
            self::Plain => self::repeat($writer, 100, Writer::methods(20)),
            self::SmallTests => self::repeat($writer, 1000, Writer::methods(20)),
            self::DataSets => self::repeat($writer, 100, Writer::dataSets(200)),
            self::Isolated => self::repeat($writer, 10, Writer::methods(10), 'RunTestsInSeparateProcesses'),
            self::Cpu => self::repeat($writer, 40, Writer::methods(5, self::computation(0.1))),
            self::Waiting => self::uneven($writer, self::WAITING_WORKERS, self::WAITING_SECONDS),
            self::SlowDataSets => self::repeat($writer, 1, Writer::dataSets(2000, 'usleep(5000);')),
            self::Uneven => self::uneven($writer, self::SHARDS, self::SHARD_SECONDS),
            self::Backlog20k => self::backlog($writer, 20),
            self::Backlog200k => self::backlog($writer, 200),
            self::SlowBacklog => self::backlog($writer, 20, self::computation(0.0001)),
        };

        return "$parent/$this->value";
    }

    private static function repeat(Writer $writer, int $classes, string $members, ?string $attribute = null): void
    {
        for ($index = 0; $index < $classes; $index++) {
            $writer->testClass($members, $attribute);
        }
    }

    /** A fixed amount of work that takes about so long on this machine. */
    private static function computation(float $seconds): string
    {
        $sample = 200_000;
        $fastest = INF;
        for ($trial = 0; $trial < 10; $trial++) {
            $start = hrtime(true);
            for ($i = 0, $hash = ''; $i < $sample; $i++) {
                $hash = md5($hash);
            }
            $fastest = min($fastest, (hrtime(true) - $start) / 1e9);
        }
        $count = $sample * $seconds / $fastest;

        return sprintf('for ($i = 0, $hash = ""; $i < %d; $i++) { $hash = md5($hash); }', $count);
    }

    /**
     * Cuts equal lanes into classes of random length and shuffles them, so that the best possible schedule is known:
     * it takes $seconds. A class's number of tests says nothing about its length.
     */
    private static function uneven(Writer $writer, int $lanes, int $seconds): void
    {
        $random = new Randomizer(new Mt19937(1));
        $lengths = [];
        for ($lane = 0; $lane < $lanes; $lane++) {
            for ($percent = 100; $percent > 0; $percent -= $share) {
                $share = min($percent, $random->getInt(1, $random->getInt(1, 60)));
                $lengths[] = $share * $seconds * 10_000;
            }
        }
        foreach ($random->shuffleArray($lengths) as $microseconds) {
            $tests = $random->getInt(1, 5);
            $writer->testClass(Writer::methods($tests, sprintf('usleep(%d);', $microseconds / $tests)));
        }
    }

    /** Classes of 1,000 tests behind a first class that, in a worker, waits until they have all finished. */
    private static function backlog(Writer $writer, int $classes, string $statement = ''): void
    {
        $writer->bootstrap(<<<'PHP'
            const FINISHED = __DIR__ . '/finished';
            if (getenv('TEST_TOKEN') === false) {
                file_put_contents(FINISHED, '');
            }
            PHP);
        $writer->testClass(Writer::methods(1, <<<PHP
            for (\$deadline = time() + 120; getenv('TEST_TOKEN') && strlen(file_get_contents(FINISHED)) < $classes;) {
                time() < \$deadline ? usleep(10000) : \$this->fail('The other classes did not finish first.');
            }
            PHP));
        self::repeat($writer, $classes, Writer::dataSets(1000, $statement) . <<<'PHP'
                public static function tearDownAfterClass(): void
                {
                    file_put_contents(FINISHED, '.', FILE_APPEND);
                }

            PHP);
    }
}
