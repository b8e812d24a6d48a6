// A small editor for Java: a transparent text area over a highlighted copy of its text.

const INDENT = "    ";

export class Editor {
  area = element("textarea", {
    ariaLabel: "Java source. Tab indents, and Escape leaves the editor.",
    spellcheck: false,
    autocapitalize: "off",
    wrap: "off",
  });
  #numbers = element("div", { className: "numbers", ariaHidden: "true" });
  #code = element("code", { ariaHidden: "true" });
  element = element(
    "div",
    { className: "editor" },
    this.#numbers,
    element("div", { className: "text" }, element("pre", {}, this.#code), this.area),
  );

  /** @param {() => void} leave Moves the focus on, since Tab does not. */
  constructor(leave) {
    this.area.addEventListener("input", () => this.#draw());
    this.area.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
      if (event.key === "Tab") this.#indent(event.shiftKey);
      else if (event.key === "Enter") this.#breakLine();
      else if (event.key === "Escape") leave();
      else return;
      event.preventDefault();
    });
  }

  get text() {
    return this.area.value;
  }

  set text(text) {
    this.area.value = text;
    this.area.setSelectionRange(0, 0);
    this.#draw();
  }

  #draw() {
    // highlight.js escapes the text. The extra line break gives an empty last line its height.
    this.#code.innerHTML = hljs.highlight("java", `${this.text}\n`, true).value;
    this.#numbers.textContent = this.text
      .split("\n")
      .map((_, at) => at + 1)
      .join("\n");
  }

  get #lineStart() {
    return this.text.slice(0, this.area.selectionStart).lastIndexOf("\n") + 1;
  }

  /**
   * Replaces the selection. No newer call leaves Undo working.
   * @param {string} text
   */
  #type(text) {
    document.execCommand("insertText", false, text);
  }

  #breakLine() {
    const line = this.text.slice(this.#lineStart, this.area.selectionStart);
    this.#type(`\n${line.match(/^[ \t]*/)?.[0]}${line.endsWith("{") ? INDENT : ""}`);
  }

  /** @param {boolean} outwards */
  #indent(outwards) {
    const { selectionStart, selectionEnd } = this.area;
    const isCaret = selectionStart === selectionEnd;
    if (isCaret && !outwards) return this.#type(INDENT);
    const start = this.#lineStart;
    const lines = this.text.slice(start, selectionEnd);
    const moved = outwards ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
    if (moved === lines) return;
    this.area.setSelectionRange(start, selectionEnd);
    this.#type(moved);
    if (!isCaret) this.area.setSelectionRange(start, start + moved.length);
  }
}
