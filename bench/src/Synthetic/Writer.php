<?php

declare(strict_types=1);

namespace Tandem\Bench\Synthetic;

use Symfony\Component\Filesystem\Filesystem;

/** Writes the files of one generated project. */
final class Writer
{
    private const CONFIGURATION = <<<'XML'
        <?xml version="1.0" encoding="UTF-8"?>
        <phpunit bootstrap="bootstrap.php" cacheDirectory=".phpunit.cache">
            <testsuites>
                <testsuite name="Synthetic"><directory>tests</directory></testsuite>
            </testsuites>
            <php><ini name="memory_limit" value="-1"/></php>
        </phpunit>

        XML;

    private readonly Filesystem $files;
    private int $classes = 0;

    public function __construct(private readonly string $directory, string $vendor)
    {
        $this->files = new Filesystem();
        $this->files->remove(["$directory/tests", "$directory/.phpunit.cache"]);
        $this->files->dumpFile("$directory/phpunit.xml", self::CONFIGURATION);
        $this->files->symlink($vendor, "$directory/vendor");
        $this->bootstrap('');
    }

    public function bootstrap(string $code): void
    {
        $this->files->dumpFile("$this->directory/bootstrap.php", "<?php\n$code\n");
    }

    /** Adds a class after those written so far. */
    public function testClass(string $members, ?string $attribute = null): void
    {
        $attributes = $attribute === null ? '' : "#[Attributes\\$attribute]";
        $name = sprintf('Class%04dTest', $this->classes++);
        $this->files->dumpFile("$this->directory/tests/$name.php", <<<PHP
            <?php
            namespace Synthetic;

            use PHPUnit\Framework\Attributes;

            $attributes
            final class $name extends \PHPUnit\Framework\TestCase
            {
            $members}

            PHP);
    }

    /** Test methods that run a statement and make one assertion. */
    public static function methods(int $count, string $statement = ''): string
    {
        $code = '';
        for ($index = 0; $index < $count; $index++) {
            $code .= <<<PHP
                    public function testCase$index(): void
                    {
                        $statement
                        \$this->assertSame('$index', strval($index));
                    }

                PHP;
        }

        return $code;
    }

    /** One test method with a provider. */
    public static function dataSets(int $count, string $statement = ''): string
    {
        return <<<PHP
                public static function numbers(): iterable
                {
                    for (\$number = 0; \$number < $count; \$number++) {
                        yield [\$number, "\$number"];
                    }
                }

                #[Attributes\DataProvider('numbers')]
                public function testFormats(int \$number, string \$text): void
                {
                    $statement
                    \$this->assertSame(\$text, strval(\$number));
                }

            PHP;
    }
}
