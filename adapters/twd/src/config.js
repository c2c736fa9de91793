// Reads twd.config.json: twd-cli's keys, and `parallel`.
import fs from 'node:fs';

/**
 * @typedef {object} Contract
 * @property {string} source
 * @property {string} [baseUrl]
 * @property {'warn' | 'error'} [mode]
 * @property {boolean} [strict]
 *
 * @typedef {object} Config
 * @property {string} url
 * @property {number} timeout Milliseconds to wait for TWD to appear on the page.
 * @property {boolean} coverage
 * @property {string} nycOutputDir
 * @property {boolean | 'shell'} headless
 * @property {string[]} puppeteerArgs
 * @property {number} retryCount Attempts a test, the first included.
 * @property {boolean | number} parallel
 * @property {Contract[]} contracts
 * @property {string} contractReportPath Empty for no report.
 */

/** A mistake in the set-up. Its message is all that the user needs. */
export class UsageError extends Error {}

const FILE = 'twd.config.json';

/** @type {(value: unknown) => boolean} */
const isText = (value) => typeof value === 'string';
/** @type {(value: unknown) => boolean} */
const isFlag = (value) => typeof value === 'boolean';
/** @type {(value: unknown) => boolean} */
const isCount = (value) => Number.isInteger(value) && Number(value) >= 1;
/** @type {(value: any) => boolean} */
const isContract = (value) => isText(value?.source) && ['warn', 'error'].includes(value.mode ?? 'warn');

/** @type {Record<keyof Config, {fallback: unknown, expected: string, accepts: (value: any) => boolean}>} */
const KEYS = {
  url: { fallback: 'http://localhost:5173', expected: 'a URL', accepts: (url) => URL.canParse(url) },
  timeout: { fallback: 10000, expected: 'whole milliseconds', accepts: (ms) => ms === 0 || isCount(ms) },
  coverage: { fallback: true, expected: 'true or false', accepts: isFlag },
  nycOutputDir: { fallback: './.nyc_output', expected: 'a path', accepts: (path) => isText(path) && path !== '' },
  headless: { fallback: true, expected: 'true, false or "shell"', accepts: (mode) => isFlag(mode) || mode === 'shell' },
  puppeteerArgs: { fallback: [], expected: 'a list of strings', accepts: (list) => list.every?.(isText) },
  retryCount: { fallback: 2, expected: 'a whole number from 1', accepts: isCount },
  parallel: {
    fallback: false,
    expected: 'true, false or a whole number from 1',
    accepts: (workers) => isFlag(workers) || isCount(workers),
  },
  contracts: {
    fallback: [],
    expected: 'a list of objects with a "source", and "warn" or "error" as any "mode"',
    accepts: (list) => list.every?.(isContract),
  },
  contractReportPath: { fallback: '', expected: 'a path', accepts: isText },
};

/**
 * @param {string} text The file's content. Unknown keys are ignored.
 * @returns {Config}
 */
export function parseConfig(text) {
  let given;
  try {
    given = JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch (error) {
    throw new UsageError(`${FILE} is not valid JSON: ${/** @type {Error} */ (error).message}`);
  }
  if (given?.constructor !== Object) {
    throw new UsageError(`${FILE} must hold an object.`);
  }
  const entries = Object.entries(KEYS).map(([key, { fallback, expected, accepts }]) => {
    const value = given[key] ?? fallback;
    if (!accepts(value)) {
      throw new UsageError(`"${key}" in ${FILE} must be ${expected}, not ${JSON.stringify(value)}.`);
    }
    return [key, value];
  });
  return Object.fromEntries(entries);
}

/** @returns {Config} The configuration in the current folder, or the defaults. */
export function readConfig() {
  return parseConfig(fs.existsSync(FILE) ? fs.readFileSync(FILE, 'utf8') : '{}');
}

/**
 * @param {Config} config
 * @returns {string} The value for `tandem exec --workers`.
 */
export function workersOption({ parallel }) {
  return parallel === true ? 'auto' : String(parallel || 1);
}

/**
 * @param {Config} config
 * @param {boolean} asRoot Chromium does not start as root with its sandbox.
 * @returns {string[]} The user's arguments, and those that keep a hidden page at full speed.
 */
export function browserArguments({ puppeteerArgs }, asRoot) {
  const needed = [
    '--disable-background-timer-throttling',
    '--disable-renderer-backgrounding',
    '--disable-backgrounding-occluded-windows',
    ...(asRoot ? ['--no-sandbox'] : []),
  ];
  const given = new Set(puppeteerArgs.map((argument) => argument.split('=')[0]));
  return [...puppeteerArgs, ...needed.filter((flag) => !given.has(flag))];
}
