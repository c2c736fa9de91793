<?php

declare(strict_types=1);

namespace Tandem\Tests\Applications;

use Tandem\Tests\Support\Version;

final class SymfonyTest extends Application
{
    public function testSetupCreatesEachDatabaseAndTransactionsRollBackInWorkers(): void
    {
        $twins = $this->applicationTwins('symfony');
        $create = [Version::V11->php(), 'bin/create-test-database'];
        $this->assertExitCode(0, $twins->sequential->start($create, $this->environment())->wait());

        $comparison = $this->assertParity($twins, $this->call('--log-junit=logs/junit.xml'), self::PASSED);

        $this->assertSame(
            array_map(static fn (int|string $token) => "tandem_example_test$token", ['', 1, 2, 3, 4]),
            $this->testDatabases(),
        );
        foreach ($comparison->trace->slots() as $slot) {
            $this->assertRolledBack("tandem_example_test$slot");
        }
    }
}
