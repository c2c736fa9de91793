<?php

declare(strict_types=1);

namespace Tandem\Tests\Support\Generated;

use Tandem\Tests\Support\Dice;

/** The source of test classes with random outcomes, providers, dependencies and hooks. */
final class RandomClasses
{
    private const DEFECTS = [
        '$this->assertSame([1, "a"], [1, "b"])',
        'throw new RuntimeException("error")',
        '$this->markTestSkipped("skipped")',
        '$this->markTestIncomplete("incomplete")',
        'trigger_error("deprecation", E_USER_DEPRECATED)',
        'trigger_error("notice", E_USER_NOTICE)',
        'trigger_error("warning", E_USER_WARNING)',
        'return null',
        'echo "printed"',
        'fwrite(STDOUT, "<out>")',
        'fwrite(STDERR, "<err>\n")',
        '$this->createMock(Countable::class)->expects($this->once())->method("count")',
    ];

    private const CLASS_HOOKS = [
        '',
        'echo "<hook>"',
        'fwrite(STDERR, "<hook>\n")',
        'throw new LogicException("hook")',
        'self::markTestSkipped("hook")',
    ];

    /** @var list<array{string, string}> The class and name of each method so far. */
    private array $methods = [];
    private readonly int $defectPercent;

    public function __construct(private readonly Dice $dice)
    {
        $this->defectPercent = $dice->pick([5, 20, 50]);
    }

    public function source(string $class): string
    {
        $body = '';
        foreach (['setUpBeforeClass', 'tearDownAfterClass'] as $hook) {
            if ($this->dice->chance(15)) {
                $body .= "public static function $hook(): void { {$this->dice->pick(self::CLASS_HOOKS)}; }\n";
            }
        }
        // A split class runs its hooks once for each slice.
        $attributes = $body === '' && $this->dice->chance(15) ? '#[Tandem\Splittable]' : '';
        $attributes .= $this->dice->chance(10) ? '#[Tandem\Lock("shared")]' : '';
        $attributes .= $this->dice->chance(5) ? '#[A\DoNotRunInParallel]' : '';
        foreach (['setUp', 'tearDown'] as $hook) {
            if ($this->dice->chance(20)) {
                $code = $this->dice->chance(20) ? $this->dice->pick(array_slice(self::DEFECTS, 0, 7)) : '';
                $body .= "protected function $hook(): void { $code; }\n";
            }
        }
        for ($count = $this->dice->between(1, 6); $count > 0; $count--) {
            $body .= $this->method($class);
        }

        return "<?php\nuse PHPUnit\\Framework\\Attributes as A;\n$attributes\n"
            . "final class $class extends PHPUnit\\Framework\\TestCase {\n$body}\n";
    }

    private function method(string $class): string
    {
        // Names are unique in the suite: PHPUnit 11 and 12 match a failed provider method by its name alone.
        $name = 'testCase' . count($this->methods);
        $attributes = $this->dice->chance(20) ? $this->dependency($class) : '';
        $attributes .= $this->dice->chance(30) ? '#[A\Group("some")]' : '';
        $attributes .= $this->dice->chance(2) ? '#[A\RunInSeparateProcess]' : '';
        $this->methods[] = [$class, $name];

        [$provider, $parameters, $code] = ['', '', $this->outcome()];
        if ($this->dice->chance(35)) {
            [$sets, $code] = ['', ''];
            for ($set = $this->dice->between(1, 8); $set > 0; $set--) {
                $sets .= ($this->dice->chance(30) ? "'set $set' => " : '') . "[$set], ";
                $code .= "if (\$set === $set) { {$this->outcome()} }\n";
            }
            $provider = "public static function for$name(): array { return [$sets]; }\n";
            $attributes .= "#[A\\DataProvider('for$name')]";
            $parameters = 'int $set, ';
        }

        return "$provider$attributes\npublic function $name({$parameters}mixed \$given = null) {\n"
            . "Probe::note('ran', __FUNCTION__ . ' ' . \$this->dataName() . ' ' . json_encode(\$given));\n"
            . "$code\n\$this->assertTrue(true); return (object) ['from' => __FUNCTION__]; }\n";
    }

    private function dependency(string $class): string
    {
        [$other, $method] = $this->dice->pick($this->methods ?: [[$class, 'testAbsent']]);

        return match (true) {
            $other === $class => "#[A\\Depends('$method')]",
            $this->dice->chance(25) => "#[A\\DependsOnClass($other::class)]",
            default => "#[A\\DependsExternal($other::class, '$method')]",
        };
    }

    private function outcome(): string
    {
        $pause = $this->dice->chance(10) ? "usleep({$this->dice->between(100, 20000)}); " : '';

        return $pause . ($this->dice->chance($this->defectPercent) ? $this->dice->pick(self::DEFECTS) . ';' : '');
    }
}
