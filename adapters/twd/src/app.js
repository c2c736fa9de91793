// The app under test, open in a browser that no other worker shares.
import path from 'node:path';
import puppeteer from 'puppeteer';
import { browserArguments } from './config.js';
import * as inPage from './page.js';

/** @import { Browser, Page } from 'puppeteer' */
/** @import { Config } from './config.js' */

// Chromium preloads these pages even when headless, which takes nearly half the CPU time of its start.
// Puppeteer joins the list with any of the user's.
const NO_ADDRESS_BAR_POPUPS = '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup';

/**
 * @param {Config} config
 * @param {string} profile A new folder for the browser's storage and service workers.
 * @returns {Promise<Browser>}
 */
export function launchBrowser(config, profile) {
  return puppeteer.launch({
    headless: config.headless,
    args: [...browserArguments(config, process.getuid?.() === 0), NO_ADDRESS_BAR_POPUPS],
    userDataDir: profile,
    // What a killed Chromium leaves in its temporary folder goes away with the run's.
    env: { ...process.env, TMPDIR: path.dirname(profile) },
    // Chromium exits when the pipe closes, so it does not outlive a killed worker.
    pipe: true,
    // Timing a test is the supervisor's job.
    protocolTimeout: 0,
  });
}

/**
 * @param {Browser} browser
 * @param {Config} config
 * @returns {Promise<Page>} The app's page, once TWD has its tests and can mock requests.
 */
export async function openApp(browser, { url, timeout }) {
  const [page] = await browser.pages();
  await page.evaluateOnNewDocument(inPage.prepare);
  await page.goto(url).catch((cause) => {
    throw new Error(`Could not open ${url}: ${cause.message}. Start the app, or set "url" in twd.config.json.`);
  });
  await page.waitForSelector('#twd-sidebar-root', { timeout }).catch(() => {
    throw new Error(`TWD did not appear at ${url} within ${timeout} ms. Load it there, or raise "timeout".`);
  });
  await page.waitForFunction(inPage.serviceWorkersSettled, { timeout, polling: 20 }).catch(() => {
    throw new Error(`A service worker of ${url} did not start within ${timeout} ms. Raise "timeout".`);
  });
  return page;
}
