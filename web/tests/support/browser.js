import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { after } from 'node:test';
import { chromium } from 'playwright-core';

/** It draws in software, and is closed after the tests. */
export async function launch() {
  const executablePath = (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);
  if (!executablePath) throw new Error('these tests need chromium on the PATH');
  const browser = await chromium.launch({
    executablePath,
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  });
  after(() => browser.close());
  return browser;
}

/**
 * A page of few pixels, with a list of what went wrong in it. Tests wait for states and never for times, so the limit
 * is only for a test that has failed.
 * @param {import('playwright-core').Browser} browser @param {import('playwright-core').BrowserContextOptions} [options]
 */
export async function newPage(browser, options) {
  const page = await browser.newPage({ viewport: { width: 640, height: 400 }, deviceScaleFactor: 0.25, ...options });
  page.setDefaultTimeout(120_000);
  /** @type {string[]} */
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on(
    'request',
    (request) => /^(data:|blob:|http:\/\/localhost)/.test(request.url()) || errors.push(request.url()),
  );
  return { page, errors };
}
