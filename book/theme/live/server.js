// The page's side of `cargo book serve`: its token, what it remembers, and running a task.

/**
 * @typedef {{ name: "siphon" | "java" } | { name: "chapter", package: string, release: boolean }
 *   | { name: "tool", package: string, example: string | null }} Vm
 * @typedef {{ kind: "java", sample: string, source: string, flags: string, args: string,
 *   vm: Vm, keep: string[] }} Program
 * @typedef {{ kind: "cargo", arguments: string[], keep: string[] }} Cargo
 * @typedef {Program | Cargo} Task As in `tool/task.rs`.
 * @typedef {{ kind: "step" | "build" | "out" | "err" | "note" | "passed" | "failed",
 *   text: string }} News As in `tool/serve/job.rs`.
 */

/** What lasts from one page to the next. If the browser keeps nothing, it lasts for this one. */
export const memory = {
  /** @type {Map<string, string | null>} */
  unsaved: new Map(),

  /** @param {string} key */
  get(key) {
    if (this.unsaved.has(key)) return this.unsaved.get(key) ?? null;
    try {
      return localStorage.getItem(`siphon:${key}`);
    } catch {
      return null;
    }
  },

  /**
   * @param {string} key
   * @param {string | null} value
   */
  set(key, value) {
    try {
      if (value === null) localStorage.removeItem(`siphon:${key}`);
      else localStorage.setItem(`siphon:${key}`, value);
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, value);
    }
  },
};

/** Takes the token out of the address, where it would be bookmarked or copied. */
export function takeToken() {
  const url = new URL(location.href);
  if (!url.searchParams.has("token")) return;
  memory.set("token", url.searchParams.get("token"));
  url.searchParams.delete("token");
  history.replaceState(null, "", url);
}

/**
 * Runs a task, and yields what happens. The last news is always `passed` or `failed`.
 * @param {Task} task
 * @param {AbortSignal} stop Closes the connection, at which the server kills the program.
 * @returns {AsyncGenerator<News>}
 */
export async function* run(task, stop) {
  try {
    const response = await fetch("/run", {
      method: "POST",
      headers: { "Siphon-Token": memory.get("token") ?? "" },
      body: JSON.stringify(task),
      signal: stop,
    });
    if (!response.ok || !response.body) {
      return yield { kind: "failed", text: await response.text() };
    }
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let [unfinished, hasEnded] = ["", false];
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      const lines = (unfinished + read.value).split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines.filter(Boolean)) {
        /** @type {News} */
        const news = JSON.parse(line);
        hasEnded = news.kind === "passed" || news.kind === "failed";
        yield news;
      }
    }
    if (hasEnded) return;
  } catch {
    // Either the reader stopped it or the connection failed, and the message says which.
  }
  const text = stop.aborted ? "Stopped." : "The server has gone. Start `cargo book serve` again.";
  yield { kind: "failed", text };
}
