// One worker of `tandem exec`: speaks the line protocol and runs one TWD test a unit.
import fs from 'node:fs';
import net from 'node:net';
import readline from 'node:readline';
import { launchBrowser, openApp } from './app.js';
import { readConfig } from './config.js';
import { startJournal } from './journal.js';
import * as inPage from './page.js';

const COMMANDS = 3;
const REPLIES = 4;

/** @param {object} message */
function reply(message) {
  // A message that was cut short may end in half a surrogate pair, which UTF-8 cannot hold.
  const line = JSON.stringify(message, (_, value) => (typeof value === 'string' ? value.toWellFormed() : value));
  fs.writeFileSync(REPLIES, `${line}\n`);
}

/**
 * The supervisor fails the test in flight with these last words, and starts another worker.
 *
 * @param {Error} error
 */
function die(error) {
  console.error(error.message);
  process.exit(1);
}

/** @param {string} folder The run's temporary folder. */
async function work(folder) {
  const config = readConfig();
  const journal = startJournal(folder, Number(process.env.TEST_TOKEN));
  const browser = await launchBrowser(config, journal.profile);
  const page = await openApp(browser, config);
  page.on('error', die);
  const takeCoverage = async () => (config.coverage ? JSON.parse(await page.evaluate(inPage.takeCoverageChanges)) : {});

  const units = await page.evaluate(inPage.listTests);
  reply({ type: 'ready', units });

  for await (const line of readline.createInterface(new net.Socket({ fd: COMMANDS, writable: false }))) {
    const { type, unit } = JSON.parse(line);
    if (type === 'stop') {
      break;
    }
    const { name, suites } = units[unit];
    const { outcome, mocks } = await page.evaluate(inPage.runTest, unit, config.retryCount).catch((cause) => {
      throw new Error(`Lost the browser or its page: ${cause.message}`);
    });
    const testName = [...suites, name].join(' > ');
    journal.append({
      test: { unit, mocks: config.contracts.length > 0 ? mocks.map((mock) => ({ ...mock, testName })) : [] },
      coverage: await takeCoverage(),
    });
    reply({ type: 'test', name, ...outcome });
    reply({ type: 'done' });
  }

  if (browser.connected) {
    journal.append({ coverage: await takeCoverage() });
  }
}

// Left to Puppeteer, a timeout would close the browser first and be blamed on that.
process.on('SIGTERM', () => process.exit(1));

// On exit, Puppeteer kills the browser's process group. The profile is thrown away, so it needs no orderly close.
await work(process.argv[2]).then(() => process.exit(0), die);
