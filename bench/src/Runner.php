<?php

declare(strict_types=1);

namespace Tandem\Bench;

/** The ways to run a suite. */
enum Runner: string
{
    case Sequential = 'Sequential PHPUnit';
    case ParaTest = 'ParaTest';
    case Tandem = 'Tandem';
    case WithoutShortcuts = 'Tandem without shortcuts';
    case OneCpu = 'Tandem on one CPU';
    case OnTerminal = 'Tandem with status and history';
    case Idle = 'Extension loaded, not asked for';

    public function usesTandemWorkers(): bool
    {
        return !in_array($this, [self::Sequential, self::ParaTest, self::Idle], true);
    }
}
