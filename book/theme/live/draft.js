// The reader's own version of a program: its source, flags and arguments, kept until it is reset.

import { Editor } from "./editor.js";
import { memory } from "./server.js";

/** @import { Program } from "./server.js" */

/**
 * The source without what only the book's tools need: anchors, and the gaps that headers left.
 * @param {string} source
 */
function tidy(source) {
  return source
    .replace(/^[ \t]*\/\/ ANCHOR(_END)?: .*\n?/gm, "")
    .replace(/^(\/\/.*\n|\n)+/, (header) => header.replace(/^\n/gm, ""))
    .trimEnd();
}

/** @param {string} placeholder */
function field(placeholder) {
  return element("input", { type: "text", placeholder, spellcheck: false, autocapitalize: "off" });
}

export class Draft {
  #flags = field("none");
  #args = field("none");
  #editor = new Editor(() => this.#flags.focus());
  #original;
  #key;
  element;

  /**
   * @param {Program} program
   * @param {() => void} changed
   */
  constructor(program, changed) {
    const { sample, source, flags, args, vm } = program;
    this.#original = { source: tidy(source), flags, args };
    // One page may run a sample in several ways, and each is edited apart from the others.
    const page = location.pathname.replace(/\/$/, "/index.html");
    const patch = source.match(/^\/\/ patch: .*/m)?.[0];
    this.#key = `draft:${JSON.stringify([page, sample, flags, args, vm, patch])}`;
    this.element = element(
      "div",
      { className: "draft" },
      element("div", { className: "file" }, `${sample.split("/").at(-1)}.java`),
      this.#editor.element,
      element(
        "div",
        { className: "fields" },
        element("label", {}, "Flags", this.#flags),
        element("label", {}, "Arguments", this.#args),
      ),
    );
    this.#show({ ...this.#original, ...JSON.parse(memory.get(this.#key) ?? "{}") });
    this.element.hidden = !this.isChanged;
    this.element.addEventListener("input", () => {
      memory.set(this.#key, this.isChanged ? JSON.stringify(this.current) : null);
      changed();
    });
  }

  get current() {
    return { source: this.#editor.text, flags: this.#flags.value, args: this.#args.value };
  }

  get isChanged() {
    return JSON.stringify(this.current) !== JSON.stringify(this.#original);
  }

  get isOpen() {
    return !this.element.hidden;
  }

  toggle() {
    this.element.hidden = this.isOpen;
    if (this.isOpen) this.#editor.area.focus({ preventScroll: true });
  }

  reset() {
    memory.set(this.#key, null);
    this.#show(this.#original);
  }

  /** @param {{ source: string, flags: string, args: string }} version */
  #show({ source, flags, args }) {
    this.#editor.text = source;
    this.#flags.value = flags;
    this.#args.value = args;
  }
}
