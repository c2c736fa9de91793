<?php

declare(strict_types=1);

namespace Tandem\Tests\Cli;

use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Version;

/** TANDEM_WITHOUT turns off the shortcut that it names. */
final class WithoutTest extends EndToEnd
{
    public function testTurnsOffOneShortcut(): void
    {
        $call = Call::with()->env(['TANDEM_WITHOUT' => 'metadata', 'TANDEM_EXPLAIN' => '1']);

        $messages = $this->assertParity($this->twins(Version::usual(), 'passing'), $call)->parallel->messages();

        $this->assertStringContainsString('shortcut metadata: off (TANDEM_WITHOUT)', $messages);
        $this->assertSame(1, substr_count($messages, 'TANDEM_WITHOUT'));
    }

    public function testRefusesAMistypedNameAndListsAllOthers(): void
    {
        $project = $this->project(Version::usual(), 'passing');
        $refused = $project->run(Call::with()->env(['TANDEM_WITHOUT' => 'metdata']));
        $this->assertSame([], $project->notes('ran'));
        $this->assertNothingLeft($project);

        $explained = $project->run(Call::with()->env(['TANDEM_EXPLAIN' => '1']))->messages();
        $this->assertGreaterThan(1, preg_match_all('/shortcut (\S+):/', $explained, $shortcuts));
        $this->assertRefused($refused, 'TANDEM_WITHOUT', '"metdata"', ...$shortcuts[1]);
    }
}
