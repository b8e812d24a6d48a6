// What a run prints, and how it is going. All that comes from the program is added as text.

/** @import { News } from "./server.js" */

// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colours start with one
const COLOURS = /\x1b\[[0-9;]*[A-Za-z]/g;

export class Output {
  #text = element("pre", { hidden: true, tabIndex: 0, role: "log", ariaLabel: "Output" });
  #status = element("span", { role: "status" });
  #progress = element("progress", { hidden: true, ariaLabel: "Build" });
  #filter = element("button", { className: "quiet", hidden: true });
  element = element(
    "div",
    { className: "output" },
    this.#text,
    element("div", { className: "status" }, this.#status, this.#progress, this.#filter),
  );

  /** @type {News[]} */
  #printed = [];
  /** How much of that has been drawn. */
  #drawn = 0;
  #keep;
  #showsAll;
  /** The start of a line, which cannot be judged by `keep` until it ends. */
  #unfinished = "";
  #leftOut = 0;
  #hasEnded = false;
  #step = "";

  /** @param {string[]} keep At first, only lines with one of these are shown, as in the book. */
  constructor(keep) {
    this.#keep = keep;
    this.#showsAll = keep.length === 0;
    this.#filter.onclick = () => {
      this.#showsAll = !this.#showsAll;
      [this.#drawn, this.#unfinished, this.#leftOut] = [0, "", 0];
      this.#text.replaceChildren();
      this.#draw();
    };
  }

  /** @param {News} news */
  add({ kind, text }) {
    if (kind === "build") {
      const isQueued = /Blocking[^\n]*\n$/.test(text);
      this.#status.textContent = isQueued ? "Waiting for another cargo to finish…" : this.#step;
      const [, done, all] = [...text.matchAll(/\] (\d+)\/(\d+)/g)].at(-1) ?? [];
      if (all) Object.assign(this.#progress, { hidden: false, max: +all, value: +done });
    } else if (kind === "step" || kind === "passed" || kind === "failed") {
      this.#hasEnded = kind !== "step";
      this.#progress.hidden = true;
      this.#status.className = kind;
      this.#step = this.#hasEnded ? text : `${text}…`;
      this.#status.textContent = this.#step;
      this.#draw();
    } else if (this.#printed.push({ kind, text }) === this.#drawn + 1) {
      // A program can print far more often than a page can be laid out.
      setTimeout(() => this.#draw(), 40);
    }
  }

  #draw() {
    const box = this.#text;
    const isAtEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 4;
    for (const { kind, text } of this.#printed.slice(this.#drawn)) {
      this.#append(kind, kind === "out" && !this.#showsAll ? this.#kept(text) : text);
    }
    this.#drawn = this.#printed.length;
    if (this.#hasEnded && this.#unfinished) this.#append("out", this.#kept("\n"));

    box.hidden = !box.hasChildNodes();
    if (isAtEnd) box.scrollTop = box.scrollHeight;
    this.#filter.hidden = this.#showsAll ? this.#keep.length === 0 : this.#leftOut === 0;
    this.#filter.textContent = this.#showsAll
      ? "Show only what the book shows"
      : `Show ${this.#leftOut} more ${this.#leftOut === 1 ? "line" : "lines"}`;
  }

  /**
   * @param {string} kind
   * @param {string} text
   */
  #append(kind, text) {
    if (!text) return;
    const last = this.#text.lastElementChild;
    const span = last?.className === kind ? last : element("span", { className: kind });
    span.append(text.replace(COLOURS, ""));
    if (span !== last) this.#text.append(span);
  }

  /**
   * The wanted lines among those that `text` completes.
   * @param {string} text
   */
  #kept(text) {
    const lines = (this.#unfinished + text).split("\n");
    this.#unfinished = lines.pop() ?? "";
    const kept = lines.filter((line) => this.#keep.some((wanted) => line.includes(wanted)));
    this.#leftOut += lines.length - kept.length;
    return kept.map((line) => `${line}\n`).join("");
  }
}
