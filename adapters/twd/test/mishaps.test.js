// What goes wrong around the tests, with real browsers.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { after, test } from 'node:test';
import { projectFor } from './support/project.js';
import { contractReport, tree } from './support/reports.js';
import { serveShop } from './support/shop.js';

const shop = await serveShop();
after(shop.close);

test('a killed browser, a reload and a broken afterEach cost one test each', async (t) => {
  const folder = projectFor(t, { url: shop.url({ suite: 'mishaps' }), parallel: 2 });
  fs.mkdirSync(folder.path('tmp'));

  const { code, stdout } = await folder.adapter([], { TMPDIR: folder.path('tmp') });

  assert.equal(code, 1);
  assert.deepEqual(
    tree(stdout).flatMap((line) => line.match(/[✓✗○].*/) ?? []),
    ['✓ runs before', '✗ loses its browser', '✓ runs between', '✗ reloads the page', '✗ fails its test', '✓ runs after'],
  );
  assert.match(stdout, /✗ loses its browser\n.*\n.*Lost the browser/);
  assert.match(stdout, /afterEach: no clean-up/);
  assert.match(contractReport(stdout), /mock "first"[^]*mock "second"/);
  const [, prices] = Object.entries(await folder.coverage()).find(([file]) => file.endsWith('prices.js'));
  assert.equal(prices.functions.covered, 3, 'finished tests keep their coverage');
  assert.deepEqual(folder.list('tmp'), []);
});

test('a contract in error mode that cannot be loaded fails the run', async (t) => {
  const contracts = [{ source: 'missing.json', mode: 'error' }];
  const folder = projectFor(t, { url: shop.url({ suite: 'only' }), contracts, coverage: false });

  const { code, stdout, stderr } = await folder.adapter();

  assert.equal(code, 1);
  assert.doesNotMatch(stdout, /✗/);
  assert.match(stderr, /missing\.json is in error mode and could not be loaded/);
  assert.ok(!fs.existsSync(folder.path('.nyc_output')));
});

test('a page without TWD is named', async (t) => {
  const url = new URL('mock-sw.js', shop.url({}));
  const { code, stdout, stderr } = await projectFor(t, { url, timeout: 100 }).adapter();

  assert.equal(code, 2);
  assert.ok(stderr.includes(`TWD did not appear at ${url}`), stderr);
  assert.doesNotMatch(stdout, /Contract/);
});

test('a missing supervisor is named', async (t) => {
  const folder = projectFor(t, { url: shop.url({}) });
  const { code, stderr } = await folder.adapter([], { TANDEM_BINARY: folder.path('nothing') });

  assert.equal(code, 2);
  assert.match(stderr, /^tandem-twd: Could not start .*nothing \(ENOENT\)/);
});
