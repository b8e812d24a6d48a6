// A listing's caption leads to its lines in the whole file.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./support/browser.js";
import { folder, published } from "./support/site.js";

/** @param {string} code */
const bare = (code) => code.replace(/\/\/ ANCHOR.*/g, "").replace(/\s+/g, "");

for (const [where, base] of Object.entries({ "a sub-path": published, "a folder": folder })) {
  test(`a listing leads to its place in the source, from ${where}`, async (t) => {
    const page = await open(t, "ch02/finding.html", { base, colorScheme: "dark" });
    const listing = page.locator(".listing:has(.lines)").last();
    const shown = await listing.locator("code").innerText();
    const [first, last] = (await listing.locator(".lines").innerText()).split("–").map(Number);
    await listing.getByRole("link").click();
    await page.waitForURL(/\/source\//);

    const lines = (await page.locator("code").innerText()).split("\n");
    assert.equal(bare(lines.slice(first - 1, last).join("\n")), bare(shown));
    const band = await page.locator(":target").boundingBox();
    const numbers = await page.locator(".numbers").boundingBox();
    assert.ok(band && numbers && band.y >= 0 && band.y < 900, "the band is in view");
    const height = band.height / (last - first + 1);
    assert.equal(Math.round((band.y - numbers.y) / height), first - 1);
    assert.equal(await page.locator("html").getAttribute("class"), "js navy");

    await page.locator("header a[href$='ch02/finding.html']").click();
    await page.waitForURL(`${base}ch02/finding.html`);
  });
}
