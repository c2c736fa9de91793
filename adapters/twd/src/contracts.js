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
 * @returns {Map<number, Mock>} Every mock in suite order. A test that ran again after a crash counts once.
 */
export function mergeMocks(journals) {
  const tests = journals.flatMap(({ entries }) => entries.flatMap(({ test }) => test ?? []));
  const byUnit = new Map(tests.sort((a, b) => a.unit - b.unit).map(({ unit, mocks }) => [unit, mocks]));
  return new Map([...byUnit.values()].flat().entries());
}

/**
 * Prints the contract report, and writes it as Markdown if that is configured.
 *
 * @param {Journal[]} journals
 * @param {Config} config
 * @returns {Promise<boolean>} Whether every contract in error mode was checked and holds.
 */
export async function checkContracts(journals, { contracts, contractReportPath }) {
  const loaded = await loadContracts(contracts, process.cwd());
  const verdicts = validateMocks(mergeMocks(journals), loaded);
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
