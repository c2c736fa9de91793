// A whole run: `tandem exec` runs and reports the tests, and coverage and contracts follow.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { readConfig, UsageError, workersOption } from './config.js';
import { clearCoverage, writeCoverage } from './coverage.js';
import { followJournals } from './journal.js';

const WORKER = fileURLToPath(new URL('worker.js', import.meta.url));

// What Puppeteer allows twd-cli's whole suite is here the default for one test.
const TEST_TIMEOUT_SECONDS = 180;

const JUDGING_INTERVAL_MS = 250;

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
 * The validator is slow, so it works while tests wait: not while browsers start, and not only when all is done.
 *
 * @param {Promise<unknown>} running
 * @param {() => import('./journal.js').Journal[]} readJournals
 * @param {import('./config.js').Config} config
 * @returns {Promise<import('./contracts.js').Contracts | undefined>} Nothing if no test has left a journal.
 */
async function judgeDuring(running, readJournals, config) {
  let contracts;
  for (let ended = false; !ended; ) {
    ended = await Promise.race([running.then(() => true), sleep(JUDGING_INTERVAL_MS, false, { ref: false })]);
    const journals = readJournals();
    if (journals.length > 0) {
      contracts ??= await (await import('./contracts.js')).openContracts(config);
      contracts.judge(journals);
    }
  }
  return contracts;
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
    const readJournals = followJournals(folder);
    const running = tandemExec([...defaults, ...options, '--', process.execPath, WORKER, folder]);
    const judging = config.contracts.length > 0 ? judgeDuring(running, readJournals, config) : undefined;
    // If the validator throws, the tests still come to their end and are reported.
    await Promise.allSettled([running, judging]);
    const code = await running;
    const journals = readJournals();
    if (code > 1 || journals.length === 0) {
      return code;
    }
    if (config.coverage && writeCoverage(journals, config.nycOutputDir) === 0) {
      console.error('tandem-twd: The app gave no coverage. Instrument it with Istanbul, or set "coverage": false.');
    }
    const contractsHold = (await judging)?.report(journals) ?? true;
    return contractsHold ? code : 1;
  } finally {
    // A browser that is still dying may write to its profile.
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
