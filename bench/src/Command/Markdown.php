<?php

declare(strict_types=1);

namespace Tandem\Bench\Command;

use Symfony\Component\Console\Formatter\OutputFormatter;
use Symfony\Component\Console\Helper\Table;
use Symfony\Component\Console\Output\OutputInterface;

final class Markdown
{
    /**
     * @param list<string> $headers
     * @param list<list<string>> $rows
     */
    public static function table(OutputInterface $output, array $headers, array $rows): void
    {
        $escape = static fn (array $row): array => array_map(OutputFormatter::escape(...), $row);
        (new Table($output))->setStyle('markdown')->setHeaders($headers)->setRows(array_map($escape, $rows))->render();
    }
}
