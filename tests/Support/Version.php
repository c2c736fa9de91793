<?php

declare(strict_types=1);

namespace Tandem\Tests\Support;

use RuntimeException;

/** A PHPUnit release under test, with the PHP and the build of Tandem that go with it. */
enum Version: string
{
    case V10 = '10.5';
    case V11 = '11.5';
    case V12 = '12.5';
    case V13 = '13';

    /**
     * The versions that TANDEM_VERSIONS names, such as "11.5,13", or all.
     *
     * @return non-empty-list<self>
     */
    public static function selected(): array
    {
        $names = getenv('TANDEM_VERSIONS');

        return $names ? array_map(self::from(...), explode(',', $names)) : self::cases();
    }

    /** The version for behaviour that is the same on all: 11.5 if it is selected. */
    public static function usual(): self
    {
        return in_array(self::V11, self::selected(), true) ? self::V11 : self::selected()[0];
    }

    public function atLeast(self $other): bool
    {
        return version_compare($this->value, $other->value, '>=');
    }

    public function phpVersion(): string
    {
        return $this->atLeast(self::V12) ? '8.5' : '8.2';
    }

    public function php(): string
    {
        return self::out() . '/php/' . $this->phpVersion();
    }

    public function vendor(): string
    {
        return self::out() . "/phpunit/$this->value/vendor";
    }

    public function extension(): string
    {
        return $this->modules() . '/tandem.so';
    }

    public function binary(): string
    {
        return $this->modules() . '/tandem';
    }

    /** The line of php.ini that loads pcov. */
    public function pcov(): string
    {
        return 'extension=' . ($this->phpVersion() === '8.2' ? 'pcov' : self::out() . '/modules/8.5/pcov.so');
    }

    private function modules(): string
    {
        $folder = (getenv('TANDEM_MODULES') ?: self::out() . '/modules') . '/' . $this->phpVersion();

        return realpath($folder) ?: throw new RuntimeException("$folder is missing. Run scripts/setup.");
    }

    private static function out(): string
    {
        return dirname(__DIR__, 2) . '/out';
    }
}
