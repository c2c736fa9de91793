<?php

declare(strict_types=1);

namespace Tandem\Tests\Parity;

use PHPUnit\Framework\Attributes\DataProvider;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Project;
use Tandem\Tests\Support\Version;

final class DependencyTest extends EndToEnd
{
    public static function orders(): iterable
    {
        return self::onVersions([
            'in order' => [[]],
            'reversed' => [['--order-by=reverse']],
            'at random' => [['--order-by=random', '--random-order-seed=3']],
            'unresolved' => [['--ignore-dependencies']],
            'without the producer' => [['--filter=Consumer']],
        ]);
    }

    #[DataProvider('orders')]
    public function testValuesArriveAndConsumersAreSkipped(Version $version, array $arguments): void
    {
        $call = Call::with('--display-skipped', '--log-events-text=logs/events.txt', ...$arguments)->workers(4);

        $this->assertParity($this->twins($version, 'depends'), $call, 'This test depends on');
    }

    #[DataProvider('versions')]
    public function testAClassBetweenLinkedOnesRunsElsewhere(Version $version): void
    {
        $call = Call::with('--filter=AProducer|BBetween|CConsumer')->env(['MEET' => '1']);
        $trace = $this->assertParity($this->twins($version, 'depends'), $call, 'Tests: 12,')->trace;

        $this->assertSame($trace->slots('AProducerTest'), $trace->slots('CConsumerTest'));
        $this->assertNotSame($trace->slots('AProducerTest'), $trace->slots('BBetweenTest'));
    }
}
