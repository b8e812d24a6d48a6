// What holds for every page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./support/browser.js";
import { folder, published } from "./support/site.js";

for (const [where, base] of Object.entries({ "a sub-path": published, "a folder": folder })) {
  test(`the book can be read from ${where}`, async (t) => {
    const page = await open(t, "setup.html", { base });
    assert.equal(await page.locator("main h1").textContent(), "Setting up");
  });
}
