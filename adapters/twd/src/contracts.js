// Checks the mocks of all workers against the OpenAPI contracts, with twd-cli's own validator and reports.
import fs from 'node:fs';
import path from 'node:path';
import { generateContractMarkdown } from 'twd-cli/src/contractMarkdown.js';
import { printContractReport } from 'twd-cli/src/contractReport.js';
import { loadContracts, validateMocks } from 'twd-cli/src/contracts.js';

/** @import { Config } from './config.js' */
/** @import { Journal } from './journal.js' */

/**
 * @param {Journal[]} journals
 * @returns {Mock[][]} Each test's mocks, in suite order. A test that ran again after a crash counts once.
 */
export function mocksByTest(journals) {
  const tests = journals.flatMap(({ entries }) => entries.flatMap(({ test }) => test ?? []));
  return [...new Map(tests.sort((a, b) => a.unit - b.unit).map(({ unit, mocks }) => [unit, mocks])).values()];
}

/**
 * @typedef {object} Contracts
 * @property {(journals: Journal[]) => Verdicts} judge Validates only the tests that it has not seen yet.
 * @property {(journals: Journal[]) => boolean} report Prints the contract report, and writes it as Markdown if that is
 *   configured. Returns whether every contract in error mode was checked and holds.
 *
 * @typedef {ReturnType<typeof validateMocks>} Verdicts
 */

/**
 * @param {Config} config
 * @returns {Promise<Contracts>}
 */
export async function openContracts(config) {
  const loaded = await loadContracts(config.contracts, process.cwd());
  /** @type {Map<Mock[], Verdicts>} */
  const known = new Map();

  /** @type {Contracts['judge']} */
  const judge = (journals) => {
    const all = mocksByTest(journals).map((mocks) => {
      const verdicts = known.get(mocks) ?? validateMocks(new Map(mocks.entries()), loaded);
      known.set(mocks, verdicts);
      return verdicts;
    });
    return { results: all.flatMap(({ results }) => results), skipped: all.flatMap(({ skipped }) => skipped) };
  };
  return { judge, report: (journals) => report(judge(journals), loaded, config) };
}

/**
 * @param {Verdicts} verdicts
 * @param {{source: string}[]} loaded
 * @param {Config} config
 * @returns {boolean}
 */
function report(verdicts, loaded, { contracts, contractReportPath }) {
  const broken = printContractReport(verdicts);
  if (contractReportPath) {
    fs.mkdirSync(path.dirname(contractReportPath), { recursive: true });
    fs.writeFileSync(contractReportPath, generateContractMarkdown(verdicts));
  }

  const unchecked = contracts.filter(
    ({ source, mode }) => mode === 'error' && !loaded.some((contract) => contract.source === source),
  );
  for (const { source } of unchecked) {
    console.error(`tandem-twd: ${source} is in error mode and could not be loaded. Repair it or remove it.`);
  }
  return !broken && unchecked.length === 0;
}
