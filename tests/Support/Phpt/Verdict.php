<?php

declare(strict_types=1);

namespace Tandem\Tests\Support\Phpt;

/** What became of one .phpt file. The last three are the files that count. */
enum Verdict: string
{
    case Skipped = 'skipped';
    case FailsSequentially = 'fail sequentially';
    case RunsNoTests = 'run no tests';
    case Agrees = 'agree';
    case UsedNoWorker = 'agree, but used no worker';
    case Differs = 'differ';
}
