<?php

declare(strict_types=1);

namespace Tandem\Tests\Support;

use RuntimeException;

/** A command in a real terminal: a tmux server of its own, with one window. */
final class Terminal
{
    /**
     * @param list<string> $command
     * @param array<string, string> $environment
     */
    public function __construct(
        private readonly Project $project,
        array $command,
        int $columns,
        array $environment = [],
    ) {
        $script = 'trap : INT; "$@"; echo "exit code $?"; exec sleep 600';
        $this->tmux(
            ['new-session', '-d', '-x', "$columns", '-y', '24', 'sh', '-c', $script, 'sh', ...$command],
            $environment,
        );
    }

    /** The text on the screen and above it, with wrapped lines joined. */
    public function screen(string ...$options): string
    {
        return $this->tmux(['capture-pane', '-p', '-J', '-S', '-', ...$options]);
    }

    public function await(string $text): string
    {
        try {
            return Wait::until(
                "the screen shows $text",
                fn (): string => str_contains($screen = $this->screen(), $text) ? $screen : '',
            );
        } catch (RuntimeException $timeout) {
            throw new RuntimeException($timeout->getMessage() . "\n" . $this->screen());
        }
    }

    public function resize(int $columns): void
    {
        $this->tmux(['resize-window', '-x', "$columns"]);
    }

    public function press(string $key): void
    {
        $this->tmux(['send-keys', $key]);
    }

    /** What the terminal is left with, masked. */
    public function aftermath(): string
    {
        $screen = preg_replace('/ +$/m', '', rtrim($this->await('exit code')));
        $state = $this->tmux(['display-message', '-p', 'cursor #{cursor_flag} wrap #{wrap_flag} title #{pane_title}']);

        return Mask::apply(str_replace($this->project->root, '/project', "$screen\n$state"));
    }

    /**
     * @param list<string> $arguments
     * @param array<string, string> $environment
     */
    private function tmux(array $arguments, array $environment = []): string
    {
        $command = ['tmux', '-u', '-f', '/dev/null', '-S', 'var/tmux', ...$arguments];
        $outcome = $this->project->start($command, $environment)->wait();

        return $outcome->exitCode === 0 ? $outcome->stdout : throw new RuntimeException((string) $outcome);
    }
}
