<?php

declare(strict_types=1);

namespace Tandem\Bench\Command;

use Symfony\Component\Console\Command\Command;
use Symfony\Component\Console\Exception\InvalidOptionException;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Input\InputOption;
use Symfony\Component\Filesystem\Path;
use Tandem\Bench\Toolchain;

/** The options that the commands share, and typed access to a command line. */
final class Options
{
    public const LIST = InputOption::VALUE_REQUIRED | InputOption::VALUE_IS_ARRAY;

    public function __construct(private readonly InputInterface $input)
    {
    }

    public static function declarePhp(Command $command): void
    {
        $command->addOption('php', null, InputOption::VALUE_REQUIRED, 'The PHP binary', PHP_BINARY);
    }

    public static function declarePhpunit(Command $command): void
    {
        $command->addOption('phpunit', null, InputOption::VALUE_REQUIRED, 'PHPUnit of the generated suites', '11.5');
    }

    public static function declareMeasuring(Command $command): void
    {
        self::declarePhp($command);
        $command
            ->addOption('extension', null, InputOption::VALUE_REQUIRED, 'tandem.so, if not the one in out/modules/')
            ->addOption('rounds', 'r', InputOption::VALUE_REQUIRED, 'Timed runs of each runner', '3')
            ->addOption('split', null, InputOption::VALUE_NONE, 'Also time Tandem without shortcuts, and on one CPU');
    }

    public function toolchain(): Toolchain
    {
        $extension = $this->input->hasOption('extension') ? $this->text('extension') : '';
        $php = $this->text('php');

        return new Toolchain(
            str_contains($php, '/') ? self::absolute($php) : $php,
            $extension === '' ? null : self::absolute($extension),
        );
    }

    public function flag(string $name): bool
    {
        return $this->value($name) === true;
    }

    public function text(string $name): string
    {
        $value = $this->value($name);

        return is_string($value) ? $value : '';
    }

    /** @return list<string> */
    public function texts(string $name): array
    {
        return array_values(array_filter((array) $this->value($name), 'is_string'));
    }

    public function number(string $name, int $least): int
    {
        $number = filter_var($this->text($name), FILTER_VALIDATE_INT);
        if ($number === false || $number < $least) {
            throw new InvalidOptionException("--$name takes a whole number from $least, not '{$this->text($name)}'.");
        }

        return $number;
    }

    public static function absolute(string $path): string
    {
        return Path::makeAbsolute($path, (string) getcwd());
    }

    private function value(string $name): mixed
    {
        return $this->input->hasArgument($name) ? $this->input->getArgument($name) : $this->input->getOption($name);
    }
}
