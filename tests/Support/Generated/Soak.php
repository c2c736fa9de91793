<?php

declare(strict_types=1);

namespace Tandem\Tests\Support\Generated;

use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\Dice;
use Tandem\Tests\Support\Proc;
use Tandem\Tests\Support\Process;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Sandbox;
use Tandem\Tests\Support\Source;
use Tandem\Tests\Support\Version;
use Tandem\Tests\Support\Wait;

/** A run of passing tests whose workers are killed at moments that follow from a seed. */
final class Soak
{
    private const CLASSES = 6;
    private const METHODS = 10;

    private readonly Dice $dice;
    private readonly Project $project;
    /** @var list<string> */
    private array $tests = [];

    public function __construct(Sandbox $sandbox, int $seed)
    {
        $this->dice = new Dice($seed);
        $this->project = $sandbox->project('soak', Version::selected()[$seed % count(Version::selected())]);
        $this->project->write('boot/pause.php', '<?php register_shutdown_function(usleep(...), 10000);');
        for ($class = 0; $class < self::CLASSES; $class++) {
            $methods = [];
            for ($method = 0; $method < self::METHODS; $method++) {
                $pause = $this->dice->pick([0, 0, 300, 8000]);
                $methods["test$method"] = "Probe::note('ran', __METHOD__); usleep($pause)";
                $this->tests[] = "C{$class}Test::test$method";
            }
            $this->project->write("tests/C{$class}Test.php", Source::testClass("C{$class}Test", $methods));
        }
    }

    /** @return list<string> What is wrong with the run. */
    public function faults(): array
    {
        $call = Call::with('--log-junit=logs/junit.xml')->workers($this->dice->between(2, 4))
            ->tandem('--parallel-unit=' . $this->dice->pick(['class', 'class', 'method']));
        $run = $this->project->startParallel($call);
        $deaths = $this->killWorkers($run);
        $outcome = $run->wait();

        $reported = $this->project->junit();
        $ran = $this->project->notes('ran');
        $faults = array_keys(array_filter([
            'green after a death' => $deaths > 0 && $outcome->exitCode === 0,
            'red without a death' => $deaths === 0 && $outcome->exitCode !== 0,
            'the tests are not reported once each, in order' => $reported->tests !== $this->tests,
            'more crashes than deaths' => count($reported->errors) > $deaths,
            'a test ran twice' => array_unique($ran) !== $ran,
            'a test passed without running' => array_diff($reported->passed, $ran) !== [],
            'something stayed behind' => $this->project->leftovers() !== [],
        ]));

        return $faults === [] ? [] : [...$faults, "$deaths deaths in: $outcome"];
    }

    /** Each kill comes a little after a random number of tests. Returns how many hit a living worker. */
    private function killWorkers(Process $run): int
    {
        $moments = array_map(
            fn (): int => $this->dice->between(1, count($this->tests) - 3),
            range(1, $this->dice->between(1, 3)),
        );
        sort($moments);
        $deaths = 0;
        foreach ($moments as $moment) {
            Wait::until('tests run', fn (): bool => count($this->project->notes('ran')) >= $moment || !$run->running());
            usleep($this->dice->between(0, 20000));
            $workers = $this->project->workers();
            $deaths += (int) ($workers !== [] && self::kill($this->dice->pick($workers)));
        }

        return $deaths;
    }

    /** Stopping the worker first proves that it was not already exiting. */
    private static function kill(int $pid): bool
    {
        posix_kill($pid, SIGSTOP);
        Wait::until('the worker stops', static fn (): bool => in_array(Proc::state($pid), ['T', 'Z', 'X', ''], true));

        return Proc::state($pid) === 'T' && posix_kill($pid, SIGKILL);
    }
}
