<?php

declare(strict_types=1);

namespace Tandem\Bench\Command;

use Symfony\Component\Console\Attribute\AsCommand;
use Symfony\Component\Console\Command\Command;
use Symfony\Component\Console\Exception\InvalidArgumentException;
use Symfony\Component\Console\Input\InputArgument;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Input\InputOption;
use Symfony\Component\Console\Output\OutputInterface;
use Symfony\Component\Console\Style\SymfonyStyle;
use Tandem\Bench\Target\Catalogue;
use Tandem\Bench\Target\Workbench;

#[AsCommand('targets', "Measure Tandem against its performance targets")]
final class TargetsCommand extends Command
{
    protected function configure(): void
    {
        Options::declareMeasuring($this);
        Options::declarePhpunit($this);
        $this
            ->addArgument('rows', InputArgument::IS_ARRAY, 'Rows by name, as in bench/README.md; all by default')
            ->addOption('real', null, Options::LIST, 'An installed project for the row "real"')
            ->addOption('coverage', null, Options::LIST, 'An installed project for the row "coverage"')
            ->addOption('pcov', null, InputOption::VALUE_REQUIRED, 'The name or path of the pcov extension', 'pcov');
    }

    protected function execute(InputInterface $input, OutputInterface $output): int
    {
        $options = new Options($input);
        $toolchain = $options->toolchain();
        $phpunit = $options->text('phpunit');
        $catalogue = Catalogue::rows(
            new Workbench($toolchain, $phpunit, $options->number('rounds', 1), $options->flag('split')),
            array_map(Options::absolute(...), $options->texts('real')),
            array_map(Options::absolute(...), $options->texts('coverage')),
            $options->text('pcov'),
        );
        $names = $options->texts('rows') ?: array_keys($catalogue);
        foreach (array_diff($names, array_keys($catalogue)) as $name) {
            throw new InvalidArgumentException("No row is named $name. Rows: " . implode(', ', array_keys($catalogue)));
        }

        $progress = (new SymfonyStyle($input, $output))->getErrorStyle();
        $rows = [];
        $exitCode = self::SUCCESS;
        foreach ($names as $name) {
            $progress->writeln("Measuring $name");
            try {
                foreach ($catalogue[$name]() as $row) {
                    $rows[] = $row->cells();
                    $progress->writeln('  ' . implode(' | ', $row->cells()), OutputInterface::OUTPUT_RAW);
                }
            } catch (\RuntimeException $error) {
                $progress->writeln($error->getMessage(), OutputInterface::OUTPUT_RAW);
                $rows[] = [$name, '', 'failed', 'no', ''];
                $exitCode = self::FAILURE;
            }
        }
        $output->writeln("PHP $toolchain->phpVersion, PHPUnit $phpunit\n");
        Markdown::table($output, ['Suite', 'Target', 'Figure', 'Met', 'Medians'], $rows);

        return $exitCode;
    }
}
