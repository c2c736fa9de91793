// What workers leave in the run's temporary folder: mocks and coverage, appended after each test so that
// they survive a crash.
import fs from 'node:fs';
import path from 'node:path';

/**
 * @typedef {object} Entry
 * @property {import('./page.js').CoverageChanges} coverage
 * @property {{unit: number, mocks: Mock[]}} [test]
 *
 * @typedef {{slot: number, entries: Entry[]}} Journal One worker's. A slot has several after a crash.
 */

/**
 * @param {string} folder The run's.
 * @param {number} slot
 * @returns {{profile: string, append: (entry: Entry) => void}} A new worker's browser profile and journal.
 */
export function startJournal(folder, slot) {
  const profile = fs.mkdtempSync(path.join(folder, `${slot}-`));
  return { profile, append: (entry) => fs.appendFileSync(`${profile}.jsonl`, `${JSON.stringify(entry)}\n`) };
}

/**
 * @param {string} folder The run's.
 * @returns {Journal[]}
 */
export function readJournals(folder) {
  return fs
    .readdirSync(folder)
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => {
      // What follows the last newline is empty, or was cut short by a crash.
      const lines = fs.readFileSync(path.join(folder, name), 'utf8').split('\n').slice(0, -1);
      return { slot: parseInt(name, 10), entries: lines.map((line) => JSON.parse(line)) };
    });
}
