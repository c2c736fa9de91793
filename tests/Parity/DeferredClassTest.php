<?php

declare(strict_types=1);

namespace Tandem\Tests\Parity;

use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\Attributes\Group;
use Tandem\Tests\Support\Call;
use Tandem\Tests\Support\EndToEnd;
use Tandem\Tests\Support\Version;

/** No test can tell that Tandem compiles PHPUnit's own classes later than PHPUnit would. */
final class DeferredClassTest extends EndToEnd
{
    private const QUESTIONS = [
        'one',
        'classes',
        'files',
        'other packages',
        'a taken name',
        'the last entries',
        'a class above its declaration',
        'a required file',
        'autoloaders',
        'a lowered limit',
        'no descriptors',
    ];

    public static function questions(): iterable
    {
        return self::onVersions(array_combine(self::QUESTIONS, array_chunk(self::QUESTIONS, 1)));
    }

    #[DataProvider('questions')]
    public function testInAWorker(Version $version, string $question): void
    {
        $this->assertParity($this->twins($version, 'warm', 'deferred'), self::asking($question), 'OK (4 tests');
    }

    #[DataProvider('versions')]
    public function testTheProjectsAutoloaderIsAskedForNothingMore(Version $version): void
    {
        $twins = $this->twins($version, 'outcomes')->write('boot/strict.php', <<<'PHP'
            <?php
            spl_autoload_register(static fn (string $class) => throw new LogicException("There is no $class."));
            PHP);

        $this->assertParity($twins, Call::with('--log-junit=logs/junit.xml'), 'Failures: ');
    }

    #[Group('sanitize')]
    public function testListsAreRearrangedWithoutHarm(): void
    {
        $twins = $this->twins(Version::V13, 'warm', 'deferred');

        $this->assertParity($twins, self::asking('the last entries'), "'I4'");
    }

    /** Up to 11.5, PHPUnit finds a class that was loaded before its turn only if no other is new since the last file. */
    #[DataProvider('versions')]
    public function testTheLoaderTakesNoneForTheClassOfATestFile(Version $version): void
    {
        $twins = $this->twins($version)->write('boot/early.php', '<?php require_once "tests/DTest.php";');
        $sources = ['ATest' => '', 'BTest' => '', 'CTest' => 'get_declared_classes();', 'DTest' => ''];
        foreach ($sources as $class => $code) {
            $twins->write("tests/$class.php", <<<PHP
                <?php
                final class $class extends PHPUnit\Framework\TestCase
                {
                    public static function sets(): array { $code return [[true]]; }
                    #[PHPUnit\Framework\Attributes\DataProvider('sets')]
                    public function testIt(bool \$fact): void { \$this->assertTrue(\$fact); }
                }
                PHP);
        }

        $this->assertParity($twins, Call::with(), 'OK (4 tests');
    }

    public static function questionsInIsolation(): iterable
    {
        // The isolated tests of PHPUnit 10.5 check no event types.
        $questions = [...self::QUESTIONS, 'resource ids'];

        return self::onVersions(array_combine($questions, array_chunk($questions, 1)), Version::V11);
    }

    #[DataProvider('questionsInIsolation')]
    public function testInAnIsolatedTest(Version $version, string $question): void
    {
        $twins = $this->twins($version, 'warm', 'deferred');

        $this->assertParity($twins, self::asking($question, '--process-isolation'), 'OK (4 tests');
        $this->assertSame(['warm'], array_unique($twins->parallel->notes('starts')));
    }

    private static function asking(string $question, string ...$arguments): Call
    {
        return Call::with(...$arguments)->env(['QUESTION' => $question])->inShell('ulimit -n 300; "$@"');
    }
}
