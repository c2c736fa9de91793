<?php

declare(strict_types=1);

namespace Tandem\Tests\Support\Generated;

use Closure;
use Tandem\Tests\Support\Sandbox;

/** The command line of a tool that tries one seed after another. */
final class Campaign
{
    /**
     * @param Closure(Sandbox, int): list<string> $try Returns the faults found with a seed.
     * @return int The exit code.
     */
    public static function main(string $description, int $runs, Closure $try): int
    {
        $options = getopt('', ['seed:', 'runs:', 'help'], $rest);
        $first = filter_var($options['seed'] ?? 1, FILTER_VALIDATE_INT, ['options' => ['min_range' => 1]]);
        $count = filter_var($options['runs'] ?? $runs, FILTER_VALIDATE_INT, ['options' => ['min_range' => 1]]);
        if (!$first || !$count || isset($options['help']) || $rest < $_SERVER['argc']) {
            fwrite(STDERR, "Options: [--seed=FIRST] [--runs=$runs]\n\n$description\n"
                . "The seed also picks one of TANDEM_VERSIONS. TANDEM_KEEP=1 keeps the projects.\n");

            return 2;
        }

        $failed = 0;
        for ($seed = $first; $seed < $first + $count; $seed++) {
            $sandbox = new Sandbox();
            try {
                $faults = $try($sandbox, $seed);
            } catch (\Exception $exception) {
                $faults = [$exception->getMessage()];
            }
            $sandbox->close();
            if ($faults !== []) {
                $failed++;
                echo "Seed $seed: ", implode("\n", $faults), "\n\n";
            }
        }
        echo "$failed of $count runs had a fault.\n";

        return $failed === 0 ? 0 : 1;
    }
}
