#!/usr/bin/env node
// Times twd-cli and the adapter on the adapter's 60-test app, and prints a Markdown table.
import assert from 'node:assert/strict';
import os from 'node:os';
import { parseArgs } from 'node:util';
import { Project } from '../../adapters/twd/test/support/project.js';
import { contractReport, tree } from '../../adapters/twd/test/support/reports.js';
import { serveShop } from '../../adapters/twd/test/support/shop.js';

const WORKERS = [2, 4];

const { values: options } = parseArgs({
  options: {
    runs: { type: 'string', default: '3' },
    // Milliseconds that each mocked response takes; one row for each.
    latency: { type: 'string', multiple: true, default: ['0', '500'] },
  },
});

/**
 * @param {number[]} values
 * @returns {number}
 */
function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * Runners take turns, so that a change in the machine's load reaches all. Each run must report what twd-cli did.
 *
 * @param {Project} project
 * @returns {Promise<number[]>} Median seconds of twd-cli, and then of each number of workers.
 */
async function measure(project) {
  const runners = [() => project.twdCli(), ...WORKERS.map((count) => () => project.adapter([`--workers=${count}`]))];
  const samples = runners.map(() => /** @type {number[]} */ ([]));
  let expected;
  for (let round = 0; round < Number(options.runs); round++) {
    for (const [index, runner] of runners.entries()) {
      const start = performance.now();
      const { code, stdout, stderr } = await runner();
      samples[index].push((performance.now() - start) / 1000);
      assert.equal(code, 0, stdout + stderr);
      const report = [tree(stdout), contractReport(stdout)];
      assert.deepEqual(report, (expected ??= report));
    }
  }
  return samples.map(median);
}

assert.match(options.runs, /^[1-9]\d*$/, '--runs takes a whole number from 1');
console.log(`${os.availableParallelism()} cores of ${os.cpus()[0].model}, median of ${options.runs} run(s)\n`);
console.log(`| Mock latency | twd-cli | ${WORKERS.map((count) => `${count} workers`).join(' | ')} |`);
console.log(`|---|---|${'---|'.repeat(WORKERS.length)}`);

const shop = await serveShop();
for (const latency of options.latency) {
  const project = new Project({ url: shop.url({ latency }) });
  const [serial, ...parallel] = await measure(project).finally(() => project.remove());
  const cells = parallel.map((seconds) => `${seconds.toFixed(1)} s (${(serial / seconds).toFixed(2)}x)`);
  console.log(`| ${latency} ms | ${serial.toFixed(1)} s | ${cells.join(' | ')} |`);
}
shop.close();
