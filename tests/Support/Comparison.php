<?php

declare(strict_types=1);

namespace Tandem\Tests\Support;

/** A sequential and a parallel run, each as the masked texts that must be equal. */
final class Comparison
{
    /**
     * @param array<string, string> $expected
     * @param array<string, string> $actual
     */
    private function __construct(
        public readonly Outcome $sequential,
        public readonly Outcome $parallel,
        public readonly Trace $trace,
        public readonly array $expected,
        public readonly array $actual,
    ) {
    }

    public static function of(Project $oracle, Outcome $sequential, Project $subject, Outcome $parallel): self
    {
        return new self(
            $sequential,
            $parallel,
            $subject->trace(),
            self::report($oracle, $sequential),
            self::report($subject, $parallel),
        );
    }

    /** @return list<string> The names of the texts that differ or that only one run has. */
    public function differences(): array
    {
        return array_keys(
            array_diff_assoc($this->expected, $this->actual) + array_diff_assoc($this->actual, $this->expected),
        );
    }

    /** @return array{string, string} The sequential and the parallel text around their first difference. */
    public function excerpts(string $name, int $before, int $length): array
    {
        $expected = $this->expected[$name] ?? '(absent)';
        $actual = $this->actual[$name] ?? '(absent)';
        $start = max(0, strspn($expected ^ $actual, "\0") - $before);

        return [substr($expected, $start, $length), substr($actual, $start, $length)];
    }

    /** @return array<string, string> */
    private static function report(Project $project, Outcome $outcome): array
    {
        $texts = [
            'stdout' => $outcome->stdout,
            'stderr' => Mask::withoutMessages($outcome->stderr),
            'exit code' => (string) $outcome->exitCode,
        ];
        foreach (Files::read($project->path('logs')) as $path => $text) {
            $texts["logs/$path"] = $text;
        }

        // The two copies live in different folders. In colour, a path is printed piece by piece.
        $texts = str_replace([$project->root, 'twin-seq', 'twin-par'], ['/project', 'twin', 'twin'], $texts);

        return array_map(Mask::apply(...), $texts);
    }
}
