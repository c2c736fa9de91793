<?php

namespace PHPUnit\Runner {
    final class Version
    {
        public static function id(): string
        {
            return getenv('VERSION') ?: '11.5.0';
        }
    }
}

namespace PHPUnit\TextUI {
    final class Application
    {
        public function run(array $argv): int
        {
            echo implode(' ', $argv), "\n";

            return __LINE__;
        }
    }
}
