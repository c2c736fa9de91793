<?php

declare(strict_types=1);

namespace Tandem\Tests\Support;

/** A PHPUnit command line, to be run sequentially or in parallel. Each method returns a changed copy. */
final class Call
{
    /** @var list<string> */
    private array $arguments = [];
    /** @var list<string> */
    private array $php = [];
    /** @var list<string> */
    private array $wrapper = [];
    /** @var list<string> */
    private array $request = ['--parallel=2'];
    /** @var list<string> */
    private array $options = [];
    /** @var array<string, string> */
    private array $environment = [];
    private string $script = 'vendor/bin/phpunit';
    private bool $traced = true;

    /** PHPUnit's own arguments. */
    public static function with(string ...$arguments): self
    {
        return (new self())->change('arguments', $arguments);
    }

    /** Options of the PHP binary. */
    public function php(string ...$options): self
    {
        return $this->change('php', [...$this->php, ...$options]);
    }

    /** A command that runs PHP, such as taskset. */
    public function under(string ...$wrapper): self
    {
        return $this->change('wrapper', $wrapper);
    }

    /** A shell script in which "$@" runs PHP. */
    public function inShell(string $script): self
    {
        return $this->under('bash', '-c', $script, 'bash');
    }

    public function workers(int $count): self
    {
        return $this->askingBy("--parallel=$count");
    }

    /** The words that ask for a parallel run, which may be none. */
    public function askingBy(string ...$words): self
    {
        return $this->change('request', $words);
    }

    /** Tandem's options, which the sequential run does not get. */
    public function tandem(string ...$options): self
    {
        return $this->change('options', [...$this->options, ...$options]);
    }

    /** @param array<string, string> $variables */
    public function env(array $variables): self
    {
        return $this->change('environment', $variables + $this->environment);
    }

    /** Tells Probe::outlast() that the run begins now. */
    public function beginningNow(): self
    {
        return $this->env(['BEGAN' => (string) hrtime(true)]);
    }

    public function script(string $script): self
    {
        return $this->change('script', $script);
    }

    public function untraced(): self
    {
        return $this->change('traced', false);
    }

    /** @return list<string> */
    public function sequentialCommand(Version $version): array
    {
        return [...$this->wrapper, $version->php(), ...$this->php, $this->script, ...$this->arguments];
    }

    /** @return list<string> */
    public function parallelCommand(Version $version): array
    {
        return $this->php('-d', 'extension=' . $version->extension())
            ->change('arguments', [...$this->options, ...$this->request, ...$this->arguments])
            ->sequentialCommand($version);
    }

    /** @return array<string, string> */
    public function environment(?string $trace = null): array
    {
        return $this->environment + ($this->traced && $trace !== null ? ['TANDEM_TRACE' => $trace] : []);
    }

    private function change(string $property, mixed $value): self
    {
        $copy = clone $this;
        $copy->$property = $value;

        return $copy;
    }
}
