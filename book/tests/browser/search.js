// Search finds a section by its words, wherever the book is.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./support/browser.js";
import { folder, published } from "./support/site.js";
import { MOST_BYTES, weigh } from "./support/weight.js";

/** @import { Page } from "playwright-core" */

/**
 * Searches, and returns the results.
 * @param {Page} page
 * @param {string} query
 */
async function search(page, query) {
  const status = page.locator("dialog [role=status]");
  await page.getByRole("searchbox").fill("");
  await status.filter({ hasNotText: "section" }).waitFor({ state: "attached" });
  await page.getByRole("searchbox").fill(query);
  await status.filter({ hasText: "section" }).waitFor();
  return page.locator("dialog li a");
}

for (const [where, base] of Object.entries({ "a sub-path": published, "a folder": folder })) {
  test(`search leads to the section, from ${where}`, async (t) => {
    const page = await open(t, "ch01/pool.html", { base });
    const loaded = weigh(page);
    await page.reload();
    await page.keyboard.press("/");
    await search(page, "do the exercises");
    assert.ok(loaded() < MOST_BYTES);
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("ArrowRight");
    assert.equal(page.url(), `${base}ch01/pool.html`);
    await page.locator("dialog li a", { hasText: "Do the exercises" }).click();
    await page.waitForURL(`${base}setup.html#do-the-exercises`);
  });
}

test("search finds flags, parts of names, plurals and Chinese, and takes any text", async (t) => {
  const page = await open(t, "index.html");
  await page.getByRole("button", { name: "Search" }).click();
  for (const [query, expected] of Object.entries({
    "-XX:+UseG1GC": /UseG1GC/,
    OnOutOfMemory: /HeapDumpOnOutOfMemoryError/,
    "<clinit>": /<clinit>/,
    safepoints: /safepoint\b/i,
    常量池: /常量池/,
  })) {
    const results = await search(page, query);
    assert.match((await results.allInnerTexts()).join("\n"), expected);
    assert.ok((await results.first().locator("mark").count()) > 0, query);
  }
  assert.equal(await (await search(page, "<img src=zqxj> (")).count(), 0);
  await page.keyboard.press("Escape");
  assert.equal(await page.locator("dialog").isVisible(), false);
});
