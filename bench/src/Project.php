<?php

declare(strict_types=1);

namespace Tandem\Bench;

/** A folder with `vendor/bin/phpunit`, and how to run its suite. */
final class Project
{
    /**
     * @param list<string> $arguments for every runner
     * @param list<string> $paratestArguments
     * @param list<string> $tandemArguments
     * @param list<string> $ini `name=value` settings for every PHP process
     * @param array<string, string> $environment for every runner
     * @param array<string, string> $paratestEnvironment
     */
    public function __construct(
        public readonly string $directory,
        public readonly array $arguments = [],
        public readonly array $paratestArguments = [],
        public readonly array $tandemArguments = [],
        public readonly array $ini = [],
        public readonly array $environment = [],
        public readonly array $paratestEnvironment = [],
    ) {
        if (!is_file("$directory/vendor/bin/phpunit")) {
            throw new \RuntimeException("$directory has no vendor/bin/phpunit. Run `composer install` there.");
        }
    }
}
