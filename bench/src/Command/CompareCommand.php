<?php

declare(strict_types=1);

namespace Tandem\Bench\Command;

use Symfony\Component\Console\Attribute\AsCommand;
use Symfony\Component\Console\Command\Command;
use Symfony\Component\Console\Input\InputArgument;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Input\InputOption;
use Symfony\Component\Console\Output\OutputInterface;
use Tandem\Bench\Measure\Comparison;
use Tandem\Bench\Project;
use Tandem\Bench\Runner;

#[AsCommand('compare', 'Time sequential PHPUnit, ParaTest and Tandem on a project')]
final class CompareCommand extends Command
{
    protected function configure(): void
    {
        Options::declareMeasuring($this);
        $this
            ->addArgument('project', InputArgument::REQUIRED, 'A folder with vendor/bin/phpunit')
            ->addArgument('arguments', InputArgument::IS_ARRAY, 'After --, arguments for every runner')
            ->addOption('workers', 'w', InputOption::VALUE_REQUIRED, 'Workers of ParaTest and Tandem', '2')
            ->addOption('ini', 'd', Options::LIST, 'A PHP setting for every runner, as name=value')
            ->addOption('paratest-argument', null, Options::LIST, 'An argument for ParaTest alone')
            ->addOption('tandem-argument', null, Options::LIST, 'An argument for Tandem alone')
            ->addOption('no-paratest', null, InputOption::VALUE_NONE, 'Leave ParaTest out');
    }

    protected function execute(InputInterface $input, OutputInterface $output): int
    {
        $options = new Options($input);
        $project = new Project(
            Options::absolute($options->text('project')),
            $options->texts('arguments'),
            $options->texts('paratest-argument'),
            $options->texts('tandem-argument'),
            $options->texts('ini'),
        );
        if (!$options->flag('no-paratest') && !is_file("$project->directory/vendor/bin/paratest")) {
            throw new \RuntimeException(
                "$project->directory has no ParaTest. Run `composer require --dev brianium/paratest` there, "
                . 'or pass --no-paratest.',
            );
        }
        $comparison = new Comparison(
            $options->toolchain(),
            $project,
            [
                Runner::Sequential,
                ...($options->flag('no-paratest') ? [] : [Runner::ParaTest]),
                Runner::Tandem,
                ...($options->flag('split') ? [Runner::WithoutShortcuts, Runner::OneCpu] : []),
            ],
            $options->number('workers', 2),
            $options->number('rounds', 1),
        );

        $sequential = $comparison->of(Runner::Sequential);
        $rows = [];
        foreach ($comparison->runners as $runner) {
            $medians = $comparison->of($runner);
            $rows[] = [
                $runner->value,
                sprintf('%.3f s', $medians->wall),
                sprintf('%.0f%%', 100 * $medians->spread),
                sprintf('%.2fx', $sequential->wall / $medians->wall),
                sprintf('%.2fx', $comparison->peer() / $medians->wall),
                sprintf('%.2f s (%.2fx)', $medians->cpu, $medians->cpu / $sequential->cpu),
                sprintf('%.0f MiB (%.2fx)', $medians->memory, fdiv($medians->memory, $sequential->memory)),
            ];
        }
        $headers = ['Runner', 'Wall', 'Spread', 'Against sequential', 'Against peer', 'CPU', 'Peak memory'];
        Markdown::table($output, $headers, $rows);

        return self::SUCCESS;
    }
}
