<?php

declare(strict_types=1);

namespace Tandem\Tests\Support;

use PHPUnit\Framework\TestCase;

/** The base of tests that run PHPUnit on fixture projects. */
abstract class EndToEnd extends TestCase
{
    protected Sandbox $sandbox;
    private int $projects = 0;

    /** @return iterable<string, array{Version}> */
    public static function versions(): iterable
    {
        foreach (Version::selected() as $version) {
            yield "PHPUnit $version->value" => [$version];
        }
    }

    /**
     * Each row once for each selected version, which becomes its first argument. If none is new enough,
     * the oldest that is stands in, since PHPUnit takes an empty provider for an error.
     *
     * @param iterable<string, list<mixed>> $rows
     * @return iterable<string, list<mixed>>
     */
    protected static function onVersions(iterable $rows, Version $since = Version::V10): iterable
    {
        $versions = array_filter(Version::selected(), static fn (Version $version): bool => $version->atLeast($since));
        foreach ($rows as $name => $row) {
            foreach ($versions ?: [$since] as $version) {
                yield "$name on $version->value" => [$version, ...$row];
            }
        }
    }

    protected function setUp(): void
    {
        $this->sandbox = new Sandbox();
    }

    protected function tearDown(): void
    {
        $this->sandbox->close();
    }

    protected function project(Version $version, string ...$fixtures): Project
    {
        return $this->sandbox->project('project-' . ++$this->projects, $version, ...$fixtures);
    }

    protected function twins(Version $version, string ...$fixtures): Twins
    {
        return $this->sandbox->twins($version, ...$fixtures);
    }

    /**
     * Asserts that Tandem gives sequential PHPUnit's report, and that workers ran the tests.
     *
     * @param string $shows Text in the sequential report that proves the fixture does its job.
     * @param ?int $inWorkers The tests that workers must finish, if fewer than the summary counts.
     */
    protected function assertParity(Twins $twins, Call $call, string $shows = '', ?int $inWorkers = null): Comparison
    {
        $comparison = $twins->compare($call);
        $this->assertSameReport($comparison, $shows);
        $this->assertGreaterThanOrEqual(
            $inWorkers ?? $comparison->sequential->testCount() ?? 1,
            $comparison->trace->tests(),
            "Workers ran too few tests.\n$comparison->parallel",
        );

        return $comparison;
    }

    protected function assertSameReport(Comparison $comparison, string $shows = ''): void
    {
        $this->assertStringContainsString(
            $shows,
            implode("\n", $comparison->expected),
            "The fixture does not do its job.\n{$comparison->sequential->command}",
        );
        foreach ($comparison->differences() as $name) {
            [$expected, $actual] = $comparison->excerpts($name, 500, 4000);
            $this->assertSame(
                $expected,
                $actual,
                "The $name differs from a sequential run's.\n{$comparison->parallel->command}\n"
                    . $comparison->parallel->messages(),
            );
        }
        $this->assertSame([], $comparison->differences());
    }

    protected function assertExitCode(int $expected, Outcome $outcome): void
    {
        $this->assertSame($expected, $outcome->exitCode, (string) $outcome);
    }

    protected function assertFailed(Outcome $outcome): void
    {
        $this->assertNotSame(0, $outcome->exitCode, (string) $outcome);
    }

    /** Asserts exit code 2 and a message of Tandem's that holds each of the words. */
    protected function assertRefused(Outcome $outcome, string ...$words): void
    {
        $this->assertExitCode(2, $outcome);
        $this->assertNotSame('', $outcome->messages(), (string) $outcome);
        foreach ($words as $word) {
            $this->assertStringContainsString($word, $outcome->messages(), (string) $outcome);
        }
    }

    protected function assertNothingLeft(Project $project): void
    {
        $this->assertSame([], $project->leftovers(), 'Processes or temporary files stayed behind.');
    }
}
