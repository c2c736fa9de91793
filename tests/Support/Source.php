<?php

declare(strict_types=1);

namespace Tandem\Tests\Support;

/** Writes test classes for suites too large or too regular to keep as fixtures. */
final class Source
{
    /** @param array<string, string> $methods The body of each test method, by name. */
    public static function testClass(string $name, array $methods, string $attributes = '', string $more = ''): string
    {
        $source = "<?php\n\n$attributes\nclass $name extends PHPUnit\\Framework\\TestCase\n{\n$more\n";
        foreach ($methods as $method => $body) {
            $source .= "    public function $method(): void { $body; \$this->assertTrue(true); }\n";
        }

        return "$source}\n";
    }

    /** Adds a class with one passing test that runs the code first. */
    public static function add(Project $project, string $name, string $code = '', string $attributes = ''): void
    {
        $project->write("tests/$name.php", self::testClass($name, ['testIt' => $code], $attributes));
    }
}
