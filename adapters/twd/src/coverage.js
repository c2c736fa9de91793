// The files that `nyc report` reads: one for each slot.
import fs from 'node:fs';
import path from 'node:path';
import istanbul from 'istanbul-lib-coverage';

/** @import { Journal } from './journal.js' */

/**
 * Removes what an earlier run of this adapter or of twd-cli wrote, which nyc would add in.
 *
 * @param {string} folder
 */
export function clearCoverage(folder) {
  for (const name of fs.existsSync(folder) ? fs.readdirSync(folder) : []) {
    if (/^out(-\d+)?\.json$/.test(name)) {
      fs.rmSync(path.join(folder, name));
    }
  }
}

/**
 * @param {Journal} journal
 * @returns {istanbul.CoverageMapData} The worker's coverage at its last entry.
 */
function lastCoverage({ entries }) {
  /** @type {istanbul.CoverageMapData} */
  const files = {};
  for (const [name, changes] of entries.flatMap(({ coverage }) => Object.entries(coverage))) {
    files[name] = { ...files[name], ...changes };
  }
  return files;
}

/**
 * @param {Journal[]} journals
 * @param {string} folder
 * @returns {number} How many files were written.
 */
export function writeCoverage(journals, folder) {
  /** @type {Map<number, istanbul.CoverageMap>} */
  const slots = new Map();
  for (const journal of journals) {
    const coverage = istanbul.createCoverageMap(slots.get(journal.slot));
    coverage.merge(lastCoverage(journal));
    if (coverage.files().length > 0) {
      slots.set(journal.slot, coverage);
    }
  }
  for (const [slot, coverage] of slots) {
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(path.join(folder, `out-${slot}.json`), JSON.stringify(coverage));
  }
  return slots.size;
}
