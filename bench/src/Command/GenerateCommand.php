<?php

declare(strict_types=1);

namespace Tandem\Bench\Command;

use Symfony\Component\Console\Attribute\AsCommand;
use Symfony\Component\Console\Command\Command;
use Symfony\Component\Console\Input\InputArgument;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Output\OutputInterface;
use Tandem\Bench\Synthetic\Suite;

#[AsCommand('generate', 'Write the synthetic suites, to profile them or run them by hand')]
final class GenerateCommand extends Command
{
    protected function configure(): void
    {
        Options::declarePhp($this);
        Options::declarePhpunit($this);
        $this->addArgument('folder', InputArgument::REQUIRED, 'A new or empty folder');
    }

    protected function execute(InputInterface $input, OutputInterface $output): int
    {
        $options = new Options($input);
        $folder = Options::absolute($options->text('folder'));
        if (file_exists($folder) && (new \FilesystemIterator($folder))->valid()) {
            throw new \RuntimeException("$folder is not empty. Name a new folder.");
        }
        $vendor = $options->toolchain()->install($options->text('phpunit'));
        foreach (Suite::cases() as $suite) {
            $output->writeln($suite->generate($folder, $vendor), OutputInterface::OUTPUT_RAW);
        }

        return self::SUCCESS;
    }
}
