// twd-cli is the oracle: the same results, contract verdicts and coverage with any number of workers.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { projectFor } from './support/project.js';
import { contractReport, retried, slotsThatRanTests, tree } from './support/reports.js';
import { serveShop } from './support/shop.js';

// Each shelf has ten tests.
const shelves = Number(process.env.TWD_SHELVES ?? 1);

const shop = await serveShop();
after(shop.close);

function verdicts(folder, { code, stdout }) {
  return {
    code,
    tree: tree(stdout),
    retried: retried(stdout),
    contracts: contractReport(stdout),
    markdown: folder.read('reports/contracts.md'),
  };
}

test(`a green suite of ${shelves * 10} tests`, async (t) => {
  const serial = projectFor(t, { url: shop.url({ shelves, confirm: true, patient: true }) });
  const expected = verdicts(serial, await serial.twdCli());
  const coverage = await serial.coverage();
  assert.equal(expected.code, 0);
  assert.equal(expected.tree.filter((line) => line.includes('✓')).length, shelves * 9);
  assert.equal(expected.retried.length, shelves);
  assert.match(expected.contracts, /✗ GET \/reviews/);
  assert.ok(coverage.total.statements.pct > 50 && coverage.total.statements.pct < 100);

  for (const [parallel, workers] of [[undefined, 1], [2, 2], [4, 4]]) {
    await t.test(`equals twd-cli's with ${workers} worker(s)`, async (subtest) => {
      const folder = projectFor(subtest, { url: shop.url({ shelves, confirm: true, pages: workers }), parallel });
      folder.write('.nyc_output/out.json', serial.read('.nyc_output/out.json'));
      folder.write('.nyc_output/out-9.json', '{}');

      const run = await folder.adapter(['--trace=trace.json']);

      assert.equal(run.code, 0, run.stdout + run.stderr);
      assert.deepEqual(verdicts(folder, run), expected);
      assert.equal(slotsThatRanTests(folder.read('trace.json')), workers);
      assert.deepEqual(folder.list('.nyc_output'), Array.from({ length: workers }, (_, i) => `out-${i + 1}.json`));
      assert.deepEqual(await folder.coverage(), coverage);
    });
  }
});

for (const [suite, title, failures] of [
  ['failing', 'failures, a broken hook and a skipped suite', 2],
  ['only', 'only, with nothing failing but a contract in error mode', 0],
]) {
  test(`${title} equal twd-cli's`, async (t) => {
    const serial = projectFor(t, { url: shop.url({ suite }) });
    const expected = verdicts(serial, await serial.twdCli());
    assert.equal(expected.code, 1);
    assert.equal(expected.tree.filter((line) => line.includes('✗')).length, failures);

    const folder = projectFor(t, { url: shop.url({ suite }), parallel: 2 });
    assert.deepEqual(verdicts(folder, await folder.adapter()), expected);
    assert.ok((await folder.coverage()).total.statements.covered > 0, 'a red run has coverage too');
  });
}
