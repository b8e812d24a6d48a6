// Opens pages in the installed Chromium, and fails a test whose page misbehaves.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { published } from "./site.js";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */

/** Options for {@link open}: a small phone. */
export const phone = { viewport: { width: 360, height: 740 }, hasTouch: true };

/** Only a failing test waits this long, so it allows for a slow and busy machine. */
const PATIENCE = 120_000;

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = ["chromium", "google-chrome", "chromium-browser"]
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  return process.env.CHROMIUM ?? found ?? assert.fail("Install Chromium, or set CHROMIUM to it.");
}

const browser = await chromium.launch({
  executablePath: findChromium(),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ],
});
after(() => browser.close());

/**
 * Opens a page in a fresh profile, until the end of the test. The test fails if a script throws or
 * logs an error, if a file is missing, or if anything is asked for from outside the book.
 *
 * @param {TestContext} t
 * @param {string} path A page, such as `ch04/index.html`.
 * @param {BrowserContextOptions & { base?: string }} [options] `base` is the book's address.
 * @returns {Promise<Page>}
 */
export async function open(t, path, { base = published, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
  context.setDefaultTimeout(PATIENCE);
  const page = await context.newPage();

  /** @type {string[]} */
  const faults = [];
  /** @param {string} fault */
  const report = (fault) => faults.push(`${page.url()}: ${fault}`);
  page.on("pageerror", (error) => report(error.stack ?? error.message));
  page.on("console", (message) => {
    if (message.type() === "error") report(`${message.text()} (${message.location().url})`);
  });
  page.on("request", (request) => {
    if (!request.url().startsWith(base)) report(`asked for ${request.url()}`);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });

  await page.goto(base + path);
  return page;
}
