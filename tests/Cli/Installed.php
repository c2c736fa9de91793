<?php

declare(strict_types=1);

namespace Tandem\Tests\Cli;

use Tandem\Tests\Support\Project;

/** The environments in which a project finds PHP and Tandem as a user's shell would. */
final class Installed
{
    /** @return array<string, string> `php` and `tandem` are on PATH, and no ini file names the extension. */
    public static function onPath(Project $project): array
    {
        if (!$project->has('var/bin')) {
            mkdir($project->path('var/bin'));
            symlink($project->version->php(), $project->path('var/bin/php'));
            symlink($project->version->binary(), $project->path('var/bin/tandem'));
        }

        return ['PATH' => $project->path('var/bin') . ':' . getenv('PATH')];
    }

    /** @return array<string, string> The same, with the extension enabled. */
    public static function enabled(Project $project, string $settings = ''): array
    {
        $project->write('var/ini/tandem.ini', "extension=\"{$project->version->extension()}\"\n$settings");

        return ['PHP_INI_SCAN_DIR' => ':' . $project->path('var/ini')] + self::onPath($project);
    }
}
