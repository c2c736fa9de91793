<?php

declare(strict_types=1);

namespace Tandem\Tests\Support;

/** A temporary folder of projects. With TANDEM_KEEP=1 it stays, so that a failing command can be run again. */
final class Sandbox
{
    public readonly string $root;
    /** @var list<Project> */
    private array $projects = [];

    public function __construct()
    {
        $this->root = Files::temporaryFolder();
    }

    public function project(string $name, Version $version, string ...$fixtures): Project
    {
        return $this->projects[] = new Project("$this->root/$name", $version, array_values($fixtures));
    }

    public function twins(Version $version, string ...$fixtures): Twins
    {
        // Names of one length keep the lengths in serialised data equal.
        $name = 'project-' . count($this->projects);

        return new Twins(
            $this->project("twin-seq/$name", $version, ...$fixtures),
            $this->project("twin-par/$name", $version, ...$fixtures),
        );
    }

    public function close(): void
    {
        foreach ($this->projects as $project) {
            Wait::until('all processes are killed', static fn (): bool => !$project->killProcesses());
        }
        if (!getenv('TANDEM_KEEP')) {
            Files::remove($this->root);
        }
    }
}
