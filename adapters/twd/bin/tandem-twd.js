#!/usr/bin/env node
// The command line: `tandem-twd run [options of tandem exec]`.
import { UsageError } from '../src/config.js';
import { run } from '../src/run.js';

const USAGE = `Usage: tandem-twd run [options of tandem exec]

Runs the TWD tests of the app that twd.config.json names. There, "parallel": true
or a number sets the workers. For the options, see \`tandem exec --help\`.`;

const [command, ...options] = process.argv.slice(2);

if (process.argv.includes('--help')) {
  console.log(USAGE);
} else if (command !== 'run') {
  console.error(USAGE);
  process.exitCode = 2;
} else {
  try {
    process.exitCode = await run(options);
  } catch (error) {
    if (!(error instanceof UsageError)) {
      throw error;
    }
    console.error(`tandem-twd: ${error.message}`);
    process.exitCode = 2;
  }
}
