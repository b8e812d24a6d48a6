// How much a page loads, before any compression and with nothing cached.

import { statSync } from "node:fs";
import { join } from "node:path";
import { folder, published, site } from "./site.js";

export const MOST_BYTES = 1_000_000;

/**
 * Returns a function that tells how many bytes `page` has asked for since it was last called.
 * @param {import("playwright-core").Page} page
 */
export function weigh(page) {
  /** @type {Set<string>} */
  const files = new Set();
  page.on("request", (request) => {
    const path = request
      .url()
      .replace(published, "")
      .replace(folder, "")
      .replace(/[?#].*/, "");
    files.add(join(site, decodeURIComponent(path)));
  });
  return () => {
    const sizes = [...files].map((file) => statSync(file, { throwIfNoEntry: false })?.size ?? 0);
    files.clear();
    return sizes.reduce((sum, size) => sum + size, 0);
  };
}
