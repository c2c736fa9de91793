<?php

declare(strict_types=1);

namespace Tandem\Tests\Support\Phpt;

/** The sections of a .phpt file, read as PHPUnit's own runner reads them. */
final class PhptFile
{
    /** @var array<string, string> */
    private array $sections = [];

    public function __construct(public readonly string $path)
    {
        $pieces = preg_split(
            '/^--([A-Z_]+)--.*\n/m',
            (string) file_get_contents($path),
            flags: PREG_SPLIT_DELIM_CAPTURE,
        );
        foreach (array_chunk(array_slice($pieces ?: [], 1), 2) as [$name, $text]) {
            $external = str_ends_with($name, '_EXTERNAL');
            $this->sections[str_replace('_EXTERNAL', '', $name)] = $external
                ? (string) @file_get_contents(dirname($path) . '/' . trim($text))
                : $text;
        }
    }

    public function callsPhpunit(): bool
    {
        return (bool) preg_match('/Application(\(\))?\)->run\(/', $this->code('FILE'));
    }

    /** A section's PHP code, made to run from any other file. */
    public function code(string $section): string
    {
        return strtr($this->sections[$section] ?? '', [
            '__DIR__' => var_export(dirname($this->path), true),
            '__FILE__' => var_export($this->path, true),
        ]);
    }

    public function input(): string
    {
        return $this->sections['STDIN'] ?? '';
    }

    /** @return list<string> */
    public function arguments(): array
    {
        return preg_split('/\s+/', $this->sections['ARGS'] ?? '', flags: PREG_SPLIT_NO_EMPTY) ?: [];
    }

    /** @return array<string, string> The "name=value" lines of ENV or INI. */
    public function settings(string $section): array
    {
        preg_match_all('/^\s*([^=\s]+)\s*=[ \t]*(.*?)\s*$/m', $this->sections[$section] ?? '', $lines);

        return array_combine($lines[1], str_replace('{PWD}', dirname($this->path), $lines[2]));
    }

    public function expects(string $output): bool
    {
        $tidy = static fn (string $text): string => str_replace("\r\n", "\n", trim($text));
        $expected = array_map($tidy, $this->sections);

        return match (true) {
            isset($expected['EXPECT']) => $expected['EXPECT'] === $tidy($output),
            isset($expected['EXPECTF']) => (bool) \PHPUnit\Framework\Assert::matches($expected['EXPECTF'])
                ->evaluate($tidy($output), returnResult: true),
            default => (bool) preg_match('/' . ($expected['EXPECTREGEX'] ?? '(?!)') . '/', $tidy($output)),
        };
    }
}
