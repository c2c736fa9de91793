// Functions that run inside the app's page. Puppeteer sends each one's source, so none may use another.

/**
 * @typedef {{name: string, suites: string[]}} Unit
 * @typedef {{status: 'passed' | 'failed' | 'skipped', message?: string, attempts?: number}} Outcome
 * @typedef {Record<string, Partial<import('istanbul-lib-coverage').FileCoverageData>>} CoverageChanges
 */

/** Runs before the app's own scripts, and notes each service worker that they register. */
export function prepare() {
  window.__tandem = { tests: [], registrations: [], sentCounters: new Map() };
  const container = navigator.serviceWorker;
  if (container) {
    const register = container.register.bind(container);
    container.register = (...args) => {
      const registration = register(...args);
      window.__tandem.registrations.push(registration);
      return registration;
    };
  }
}

/**
 * TWD shows its sidebar without waiting for its service worker, and loses the mocks that are set too early.
 * A registration that fails is the tests' business.
 *
 * @returns {Promise<boolean>}
 */
export async function serviceWorkersSettled() {
  const outcomes = await Promise.allSettled(window.__tandem.registrations);
  return outcomes
    .flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []))
    .every(({ installing, waiting, active }) => (active ? active.state === 'activated' : !installing && !waiting));
}

/** @returns {Unit[]} The tests in registration order, which unlike their ids is the same in every browser. */
export function listTests() {
  if (!window.__testRunner?.prototype.runByIds) {
    throw new Error('The app has a twd-js that cannot run a chosen test. Update it to 1.8 or later.');
  }
  const { handlers } = window.__TWD_STATE__;
  /** @type {(id?: string) => string[]} */
  const pathOf = (id) => {
    const suite = handlers.get(id ?? '');
    return suite ? [...pathOf(suite.parent), String(suite.name)] : [];
  };
  window.__tandem.tests = [...handlers.values()].filter(({ type }) => type === 'test');
  return window.__tandem.tests.map(({ name, parent }) => ({ name: String(name), suites: pathOf(parent) }));
}

/**
 * Runs one test through TWD's own runner, which applies `only`, `skip`, hooks and retries.
 *
 * @param {number} position
 * @param {number} retryCount
 * @returns {Promise<{outcome: Outcome, mocks: Omit<Mock, 'testName'>[]}>}
 */
export async function runTest(position, retryCount) {
  const test = window.__tandem.tests[position];
  if (!window.__TWD_STATE__.handlers.has(test?.id)) {
    throw new Error('The page was reloaded or its tests were cleared.');
  }

  /** @type {Omit<Mock, 'testName'>[]} */
  const mocks = [];
  window.__twdCollectMock = (mock) => {
    const occurrence = mocks.filter(({ alias }) => alias === mock.alias).length + 1;
    mocks.push({ ...JSON.parse(JSON.stringify(mock)), occurrence });
  };

  /** @type {Outcome} */
  let outcome = { status: 'skipped' };
  /** @type {(error: any, prefix?: string) => void} */
  const fail = (error, prefix = '') => {
    outcome = { status: 'failed', message: `${prefix}${error?.message ?? error} (at ${location.href})` };
  };
  // TWD hands over mocks only while some test has the status "running".
  const runner = new window.__testRunner(
    {
      onStart: () => {
        test.status = 'running';
      },
      onPass: (_, attempts) => {
        test.status = 'pass';
        outcome = { status: 'passed', attempts };
      },
      onFail: (_, error) => fail(error),
      onSkip: () => {},
    },
    { retryCount },
  );
  await runner.runByIds([test.id]).catch((error) => fail(error, 'afterEach: '));
  test.status = 'idle';
  return { outcome, mocks };
}

/** @returns {string} {@link CoverageChanges} as JSON: a new file whole, a changed one by its counters. */
export function takeCoverageChanges() {
  const { sentCounters } = window.__tandem;
  /** @type {CoverageChanges} */
  const changes = {};
  for (const [path, file] of Object.entries(window.__coverage__ ?? {})) {
    const counters = { s: file.s, f: file.f, b: file.b };
    const text = JSON.stringify(counters);
    if (sentCounters.get(path) !== text) {
      changes[path] = sentCounters.has(path) ? counters : file;
      sentCounters.set(path, text);
    }
  }
  return JSON.stringify(changes);
}
