// Starts `cargo book serve` for a test, from binaries that are built already.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { root } from "./site.js";

const built = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug");

/** The VM on which experiments run: what `cargo build` made, or the file that `SIPHON` names. */
export const siphon = process.env.SIPHON ?? resolve(built, "siphon");

/**
 * @param {string[]} options What follows `cargo book serve`.
 * @param {Record<string, string>} [env]
 */
export async function serve(options, env = {}) {
  const child = spawn(resolve(built, "book"), ["serve", "--port", "0", ...options], {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(child, "exit");
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), exit]);
  const url = new URL(String(line).replace("Open ", ""));
  return {
    base: `${url.origin}/`,
    /** What a page's address needs in order to run code. */
    token: url.search,
    /** As Ctrl-C does. */
    async stop() {
      child.kill("SIGINT");
      await exit;
    },
  };
}
