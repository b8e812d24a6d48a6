// What holds for every page: it loads cleanly, it is light, and it fits a phone.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open, phone } from "./support/browser.js";
import { folder, pages, published, site } from "./support/site.js";
import { MOST_BYTES, weigh } from "./support/weight.js";

/** @param {string} path */
const sizeOf = (path) => statSync(join(site, path)).size;

// The source files' pages all come from one template, so the longest of each language stands for it.
const sources = pages.filter((path) => path.startsWith("source/"));
const byLanguage = Map.groupBy(sources, (path) => path.split(".").at(-2));
const longestSources = [...byLanguage.values()].map((all) =>
  all.reduce((a, b) => (sizeOf(a) > sizeOf(b) ? a : b)),
);

// The "not found" page works only at the address that it was built for, and `toc.html` in a frame.
const written = pages.filter((path) => ![...sources, "404.html", "toc.html"].includes(path));

for (const [part, paths] of Map.groupBy(
  [...written, ...longestSources],
  (path) => path.match(/^\w+(?=\/)/)?.[0] ?? "the top",
)) {
  test(`each page of ${part} is light and fits a phone, under a sub-path`, async (t) => {
    const page = await open(t, longestSources[0], phone);
    const loaded = weigh(page);
    const faults = [];
    for (const path of paths) {
      loaded();
      await page.goto(published + path);
      const excess = await page.evaluate(async () => {
        for (const details of document.querySelectorAll("details")) details.open = true;
        const boxes = [...document.querySelectorAll("html, body, .page-wrapper, .content")];
        await document.fonts.ready;
        return Math.max(...boxes.map((box) => box.scrollWidth - box.clientWidth));
      });
      const bytes = loaded();
      if (excess > 0) faults.push(`${path} is ${excess} pixels too wide`);
      if (bytes >= MOST_BYTES || bytes <= sizeOf(path)) faults.push(`${path} loads ${bytes} bytes`);
    }
    assert.deepEqual(faults, []);
  });
}

test("the book can be read from a folder", async (t) => {
  const page = await open(t, "index.html", { base: folder });
  for (const path of written.filter((path) => path.endsWith("/index.html"))) {
    await page.goto(folder + path);
    assert.equal(await page.locator(".chapter a.active").evaluate(hrefOf), folder + path);
  }
});

/** @param {Element} link */
function hrefOf(link) {
  return /** @type {HTMLAnchorElement} */ (link).href;
}

test("a chapter is printed whole, without the controls", async (t) => {
  const page = await open(t, "ch01/pool.html");
  const title = await page.locator("main h1").innerText();
  await page.getByRole("button", { name: "Print this chapter" }).click();
  await page.waitForURL(/ch01\/print\.html/);
  await page.emulateMedia({ media: "print" });
  const titles = await page.locator("main h1").allInnerTexts();
  assert.equal(titles.length, written.filter((path) => path.startsWith("ch01/")).length - 1);
  assert.ok(titles.includes(title));
  assert.equal(await page.locator("#mdbook-sidebar").isVisible(), false);
});

test("the published book shows the recording, and copies only the command", async (t) => {
  const page = await open(t, "setup.html", { permissions: ["clipboard-read", "clipboard-write"] });
  const box = page.locator(".experiment").first();
  const recording = readFileSync(
    join(import.meta.dirname, "../../../jdk-samples/Hello.out"),
    "utf8",
  );
  assert.ok((await box.locator(".language-console").innerText()).includes(recording.trim()));
  assert.equal(await page.getByRole("button", { name: "Run" }).count(), 0);

  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await box.getByRole("button", { name: "Copy the command" }).click();
  assert.equal(await copied(), "cargo run --release -- jdk-samples/Hello.java");

  await page.goto(`${published}ch05/outward.html`);
  const continued = page.locator("pre", { hasText: "$ cc -shared" });
  await continued.getByRole("button", { name: "Copy the command" }).click();
  assert.match(await copied(), /^javac .*\ncc .*\\\n +jdk-samples.*\ncargo run .* Counter$/);
});
