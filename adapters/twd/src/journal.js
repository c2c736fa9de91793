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
 * @returns {() => Journal[]} Gives the journals as they are by then, and reads only what is new since its last call.
 */
export function followJournals(folder) {
  /** @type {Map<string, Journal & {bytes: number}>} */
  const journals = new Map();
  return () => {
    for (const name of fs.readdirSync(folder).filter((each) => each.endsWith('.jsonl'))) {
      const journal = journals.get(name) ?? { slot: parseInt(name, 10), entries: [], bytes: 0 };
      journals.set(name, journal);
      const news = readFrom(path.join(folder, name), journal.bytes);
      // What follows the last newline is still being written, or was cut short by a crash.
      const whole = news.subarray(0, news.lastIndexOf('\n') + 1);
      journal.bytes += whole.length;
      for (const line of whole.toString().split('\n').slice(0, -1)) {
        journal.entries.push(JSON.parse(line));
      }
    }
    return [...journals.values()];
  };
}

/**
 * @param {string} file
 * @param {number} position
 * @returns {Buffer}
 */
function readFrom(file, position) {
  const descriptor = fs.openSync(file, 'r');
  try {
    const bytes = Buffer.alloc(fs.fstatSync(descriptor).size - position);
    return bytes.subarray(0, fs.readSync(descriptor, bytes, { position }));
  } finally {
    fs.closeSync(descriptor);
  }
}
