// A whole run: `tandem exec` runs and reports the tests, and coverage and contracts follow.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { readConfig, UsageError, workersOption } from './config.js';
import { clearCoverage, writeCoverage } from './coverage.js';
import { readJournals } from './journal.js';

const WORKER = fileURLToPath(new URL('worker.js', import.meta.url));

// What Puppeteer allows twd-cli's whole suite is here the default for one test.
const TEST_TIMEOUT_SECONDS = 180;

/**
 * @param {string[]} args
 * @returns {Promise<number>} The exit code of `tandem exec`.
 */
async function tandemExec(args) {
  const binary = process.env.TANDEM_BINARY || 'tandem';
  const supervisor = spawn(binary, ['exec', ...args], { stdio: 'inherit' });
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
    process.on(signal, () => supervisor.kill(signal));
  }
  const [code, signal] = await once(supervisor, 'exit').catch((error) => {
    throw new UsageError(`Could not start ${binary} (${error.code}). Put tandem on PATH or name it in TANDEM_BINARY.`);
  });
  return code ?? 128 + os.constants.signals[/** @type {NodeJS.Signals} */ (signal)];
}

/**
 * @param {string[]} options For `tandem exec`. They override the configuration.
 * @returns {Promise<number>} The exit code.
 */
export async function run(options) {
  const config = readConfig();
  if (config.coverage) {
    clearCoverage(config.nycOutputDir);
  }

  // The name is short because Chromium puts a socket below it, whose path may have 107 bytes.
  const folder = fs.mkdtempSync(path.resolve(os.tmpdir(), 'twd-'));
  try {
    const defaults = [`--workers=${workersOption(config)}`, `--timeout=${TEST_TIMEOUT_SECONDS}`];
    const [code, contracts] = await Promise.all([
      tandemExec([...defaults, ...options, '--', process.execPath, WORKER, folder]),
      // The validator is slow to load, so it loads while the workers run.
      config.contracts.length > 0 ? import('./contracts.js') : undefined,
    ]);
    const journals = readJournals(folder);
    if (code > 1 || journals.length === 0) {
      return code;
    }
    if (config.coverage && writeCoverage(journals, config.nycOutputDir) === 0) {
      console.error('tandem-twd: The app gave no coverage. Instrument it with Istanbul, or set "coverage": false.');
    }
    const contractsHold = (await contracts?.checkContracts(journals, config)) ?? true;
    return contractsHold ? code : 1;
  } finally {
    // A browser that is still dying may write to its profile.
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
