// The built book, and the two places from which it is read: a sub-path, as on Pages, and a folder.

import { once } from "node:events";
import { existsSync, globSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

/** The top folder of the repository. */
export const root = resolve(import.meta.dirname, "../../../..");

/** What `cargo book` built, or the folder that `SIPHON_SITE` names. */
export const site = resolve(root, process.env.SIPHON_SITE ?? "target/book");

if (!existsSync(join(site, "index.html"))) {
  throw new Error(`There is no book in ${site}. Run \`cargo book\` first.`);
}

/** The address of the book's folder. */
export const folder = pathToFileURL(`${site}/`).href;

/** The path of every page, such as `ch04/index.html`. */
export const pages = globSync("**/*.html", { cwd: site }).sort();

/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
};

const PREFIX = "/some/repository/";

const server = createServer(async (request, response) => {
  const path = decodeURIComponent(new URL(request.url ?? "", "http://127.0.0.1").pathname);
  const file = join(site, path.slice(PREFIX.length));
  const isInside = path.startsWith(PREFIX) && file.startsWith(site);
  const body = isInside && (await readFile(file).catch(() => false));
  response.statusCode = body ? 200 : 404;
  response.setHeader("Content-Type", MEDIA_TYPES[extname(file)] ?? "application/octet-stream");
  response.setHeader("Cache-Control", "max-age=600");
  response.end(body || "");
});
await once(server.listen(0, "127.0.0.1").unref(), "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

/** The address of the book on a plain file server, which has nothing outside that path. */
export const published = `http://127.0.0.1:${port}${PREFIX}`;
