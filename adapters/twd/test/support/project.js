// A temporary project folder, in which twd-cli, the adapter and nyc run as a user would run them.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { SHOP } from './shop.js';

const PACKAGE = path.join(import.meta.dirname, '../..');

const ENVIRONMENT = {
  TANDEM_BINARY: path.join(PACKAGE, '../../out/modules/8.2/tandem'),
  ...process.env,
  PUPPETEER_EXECUTABLE_PATH: path.join(import.meta.dirname, 'chromium'),
};

const CONTRACTS = [
  { source: './contracts/shop.json', baseUrl: '/api', mode: 'error' },
  { source: './contracts/reviews.json', baseUrl: '/social', mode: 'warn' },
];

export class Project {
  constructor(config) {
    this.folder = fs.mkdtempSync(path.join(os.tmpdir(), 'twd café '));
    fs.cpSync(path.join(SHOP, 'contracts'), this.path('contracts'), { recursive: true });
    const defaults = { contracts: CONTRACTS, contractReportPath: 'reports/contracts.md', timeout: 60000 };
    this.write('twd.config.json', JSON.stringify({ ...defaults, ...config }));
  }

  path(name) {
    return path.join(this.folder, name);
  }

  read(name) {
    return fs.readFileSync(this.path(name), 'utf8');
  }

  write(name, text) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), text);
  }

  list(name) {
    return fs.readdirSync(this.path(name)).sort();
  }

  remove() {
    fs.rmSync(this.folder, { recursive: true });
  }

  twdCli() {
    return this.#node('node_modules/twd-cli/bin/twd-cli.js', ['run']);
  }

  adapter(options = [], environment = {}) {
    return this.#node('bin/tandem-twd.js', ['run', ...options], environment);
  }

  // The totals of `nyc report`, and those of each file.
  async coverage() {
    const folders = [`--cwd=${SHOP}`, `--temp-dir=${this.path('.nyc_output')}`, `--report-dir=${this.path('nyc')}`];
    await this.#node('node_modules/nyc/bin/nyc.js', ['report', '--reporter=json-summary', ...folders]);
    return JSON.parse(this.read('nyc/coverage-summary.json'));
  }

  #node(script, args, environment) {
    const options = { cwd: this.folder, env: { ...ENVIRONMENT, ...environment } };
    return new Promise((resolve) => {
      const child = execFile(process.execPath, [path.join(PACKAGE, script), ...args], options, (_, stdout, stderr) =>
        resolve({ code: child.exitCode, stdout: stripVTControlCharacters(stdout), stderr }),
      );
    });
  }
}

// A project that lasts as long as the test `t`.
export function projectFor(t, config) {
  const project = new Project(config);
  t.after(() => project.remove());
  return project;
}
