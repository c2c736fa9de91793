// Configuration and merging, with plain values.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { loadConfig } from 'twd-cli/src/config.js';
import { browserArguments, parseConfig, UsageError, workersOption } from '../src/config.js';
import { mocksByTest } from '../src/contracts.js';
import { clearCoverage } from '../src/coverage.js';
import { followJournals, startJournal } from '../src/journal.js';

function temporaryFolder(t) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'twd-'));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  return folder;
}

test("the defaults are twd-cli's", () => {
  for (const key of ['url', 'timeout', 'coverage', 'nycOutputDir', 'headless', 'retryCount']) {
    assert.equal(parseConfig('{}')[key], loadConfig()[key], key);
  }
});

test('a BOM, CRLF and unknown keys are accepted', () => {
  assert.equal(parseConfig('\uFEFF{\r\n"retryCount": 3,\r\n"other": 1}\r\n').retryCount, 3);
});

test('only "parallel" asks for more than one worker', () => {
  const workers = (parallel) => workersOption(parseConfig(JSON.stringify({ parallel })));
  assert.deepEqual([undefined, false, true, 1, 7].map(workers), ['1', '1', 'auto', '1', '7']);
});

for (const [text, message] of [
  ['{"url":', /not valid JSON/],
  ['[]', /must hold an object/],
  ['{"parallel": 0}', /"parallel" .* not 0/],
  ['{"parallel": "4"}', /"parallel" .* not "4"/],
  ['{"retryCount": 0}', /"retryCount"/],
  ['{"nycOutputDir": ""}', /"nycOutputDir"/],
  ['{"puppeteerArgs": "--x"}', /"puppeteerArgs"/],
  ['{"contracts": [{"source": "a.json", "mode": "eror"}]}', /"contracts"/],
]) {
  test(`${text} is refused`, () => {
    assert.throws(() => parseConfig(text), (error) => error instanceof UsageError && message.test(error.message));
  });
}

test('throttling is turned off unless the user did, and the sandbox only for root', () => {
  const config = parseConfig('{"puppeteerArgs": ["--lang=fr", "--disable-renderer-backgrounding"]}');
  const expected = [
    '--lang=fr',
    '--disable-renderer-backgrounding',
    '--disable-background-timer-throttling',
    '--disable-backgrounding-occluded-windows',
  ];
  assert.deepEqual(browserArguments(config, false), expected);
  assert.deepEqual(browserArguments(config, true), [...expected, '--no-sandbox']);
});

test('mocks merge in suite order, and a repeated test counts once', () => {
  const entry = (unit, ...mocks) => ({ test: { unit, mocks } });
  const journals = [{ entries: [entry(10, 'c'), entry(2, 'a', 'a'), {}] }, { entries: [entry(3, 'b'), entry(10, 'c')] }];
  assert.deepEqual(mocksByTest(journals), [['a', 'a'], ['b'], ['c']]);
});

test('a journal entry counts once, and only when it is whole', (t) => {
  const folder = temporaryFolder(t);
  const journal = startJournal(folder, 12);
  journal.append({ coverage: {} });
  const readJournals = followJournals(folder);
  const read = () => readJournals().map(({ slot, entries }) => ({ slot, entries }));
  const line = Buffer.from('{"coverage":{"é.js":{}}}\n');
  const withinLetter = line.indexOf('é') + 1;
  fs.appendFileSync(`${journal.profile}.jsonl`, line.subarray(0, withinLetter));
  assert.deepEqual(read(), [{ slot: 12, entries: [{ coverage: {} }] }]);
  fs.appendFileSync(`${journal.profile}.jsonl`, line.subarray(withinLetter));
  const whole = [{ slot: 12, entries: [{ coverage: {} }, { coverage: { 'é.js': {} } }] }];
  assert.deepEqual([read(), read()], [whole, whole]);
});

test("other tools' coverage is not cleared", (t) => {
  const folder = temporaryFolder(t);
  for (const name of ['out.json', 'out-12.json', 'vitest.json']) {
    fs.writeFileSync(path.join(folder, name), '{}');
  }
  clearCoverage(folder);
  assert.deepEqual(fs.readdirSync(folder), ['vitest.json']);
});
