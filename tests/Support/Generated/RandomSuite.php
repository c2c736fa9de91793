<?php

declare(strict_types=1);

namespace Tandem\Tests\Support\Generated;

use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\Comparison;
use Tandem\Tests\Support\Dice;
use Tandem\Tests\Support\Sandbox;
use Tandem\Tests\Support\Twins;
use Tandem\Tests\Support\Version;

/** A suite and a command line that follow from a seed. */
final class RandomSuite
{
    private const STOPS = [
        'defect', 'error', 'failure', 'warning', 'risky', 'deprecation', 'notice', 'skipped', 'incomplete',
    ];

    public readonly Twins $twins;
    public readonly Call $call;
    private readonly Dice $dice;
    private readonly bool $stops;

    public function __construct(Sandbox $sandbox, private readonly int $seed)
    {
        $this->dice = new Dice($seed);
        $version = Version::selected()[$seed % count(Version::selected())];
        $this->stops = $this->dice->chance(40);
        $this->twins = $sandbox->twins($version, 'generated');
        $classes = new RandomClasses($this->dice);
        for ($number = 0, $count = $this->dice->between(1, 9); $number < $count; $number++) {
            $folder = $this->dice->pick(['one', 'one', 'two']);
            $this->twins->write("tests/$folder/C{$number}Test.php", $classes->source("C{$number}Test"));
        }
        $this->call = Call::with(...$this->arguments($version))
            ->workers($this->dice->between(2, 5))
            ->tandem('--parallel-unit=' . $this->dice->pick(['class', 'class', 'method', 'method', 'suite']))
            ->tandem(...($this->dice->chance(10) ? ['--parallel-recycle=1'] : []));
    }

    /** @return list<string> What is wrong with the parallel run. */
    public function faults(): array
    {
        $comparison = $this->twins->compare($this->call);
        $expected = $this->twins->sequential->notes('ran');
        $ran = $this->twins->parallel->notes('ran');
        $faults = [
            ...array_map(
                static fn (string $name): string => self::difference($comparison, $name),
                $comparison->differences(),
            ),
            ...($comparison->trace->tests() < count($expected) ? ['workers ran too few tests'] : []),
            ...(array_unique($ran) !== $ran ? ['a test ran twice'] : []),
            ...(array_diff($expected, $ran) !== [] ? ['a test did not run, or got another value'] : []),
            ...(!$this->stops && array_diff($ran, $expected) !== [] ? ['a test ran that should not have'] : []),
        ];

        return $faults === [] ? [] : [...$faults, $comparison->parallel->command];
    }

    /** @return list<string> */
    private function arguments(Version $version): array
    {
        $threshold = $version->atLeast(Version::V13) ? $this->dice->pick(['', '=2', '=3']) : '';
        $stop = $this->stops ? '--stop-on-' . $this->dice->pick(self::STOPS) . $threshold : '';

        return array_values(array_filter([
            $stop,
            $this->dice->pick(['', '--display-all-issues', '--testdox', '--teamcity', '--debug']),
            $this->dice->pick(['', '--log-junit=logs/junit.xml']),
            $this->dice->pick(['', '', '--fail-on-all-issues']),
            $this->dice->pick(['', '', '', '', '', '--exclude-group=some', '--filter=/[0-4]$|#[12]/']),
            ...$this->dice->pick(
                [[], [], ['--order-by=reverse'], ['--order-by=random', "--random-order-seed=$this->seed"]],
            ),
        ]));
    }

    private static function difference(Comparison $comparison, string $name): string
    {
        [$expected, $actual] = $comparison->excerpts($name, 100, 300);

        return "$name differs\n--- sequential\n$expected\n--- parallel\n$actual\n---";
    }
}
