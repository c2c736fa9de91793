<?php

declare(strict_types=1);

use Symfony\Component\Console\Application;
use Tandem\Bench\Command\CompareCommand;
use Tandem\Bench\Command\GenerateCommand;
use Tandem\Bench\Command\TargetsCommand;

require __DIR__ . '/../out/bench/vendor/autoload.php';

$application = new Application('Tandem bench');
$application->addCommands([new CompareCommand(), new GenerateCommand(), new TargetsCommand()]);
exit($application->run());
