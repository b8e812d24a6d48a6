// Objects as the heap holds them, eight bytes to a row, with a box around each part that has a name.
"use strict";

{
  const { html, classes, source } = Figures;

  /** @typedef {{ at: number, size: number, kind: keyof typeof COLOURS, label: string }} Part */
  /**
   * @typedef {object} Memory
   * @property {string} java The statement that has just been done.
   * @property {number} address
   * @property {(number | null)[]} bytes Addresses in Metaspace are not recorded.
   * @property {Part[]} parts
   * @property {[name: string, value: string | null][]} mark The first object's mark word.
   */

  const COLOURS = { header: "purple", class: "purple", field: "blue", reference: "green" };

  /**
   * The grid's place for some bytes. Its first column holds the addresses.
   * @param {number} at
   * @param {number} size
   */
  const area = (at, size) =>
    `grid-area: ${Math.floor(at / 8) + 1} / ${(at % 8) + 2} / span 1 / span ${size}`;

  /** @type {View<unknown, Memory>} */
  const view = ({ state, before }) => {
    const starts = state.parts.filter((part) => part.label === "mark word").map((part) => part.at);
    const rows = Array.from({ length: state.bytes.length / 8 }, (_, row) => {
      const offset = 8 * row - (starts.findLast((start) => start <= 8 * row) ?? 0);
      return html(
        "div",
        {
          class: classes("address mono", offset === 0 ? "bold" : "muted"),
          style: `grid-area: ${row + 1} / 1`,
        },
        html("span", {}, offset === 0 && `0x${(state.address + 8 * row).toString(16)}`),
        `+${offset}`,
      );
    });
    const boxes = state.parts.map(({ at, size, kind, label }) =>
      html("div", { class: `part box ${COLOURS[kind]}`, style: area(at, size) }, label),
    );
    const bytes = state.bytes.map((byte, at) => {
      const isChanged = byte !== (at < before.bytes.length ? before.bytes[at] : 0);
      const name = classes("byte mono", !byte && "muted", isChanged && "changed lit");
      return html(
        "div",
        { class: name, style: area(at, 1) },
        byte?.toString(16).padStart(2, "0") ?? "••",
      );
    });
    const mark = state.mark.map(([name, value], at) =>
      html(
        "div",
        { class: classes("box purple small", value !== before.mark[at][1] && "changed") },
        html("div", {}, name),
        html("div", { class: classes("mono", value === null ? "muted" : "value") }, value ?? 0),
      ),
    );
    return html(
      "div",
      { class: "object" },
      source([state.java], state.java ? 0 : -1),
      html("div", { class: "label" }, "The cat's mark word, decoded"),
      html("div", { class: "mark" }, mark),
      html("div", { class: "label" }, "The heap"),
      html("div", { class: "memory" }, rows, boxes, bytes),
    );
  };

  Figures.views.set("object", view);
}
