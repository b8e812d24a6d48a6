// Every byte of a class file, beside the meaning of those that a step is about.
"use strict";

{
  const { html, classes } = Figures;

  /** @typedef {keyof typeof PARTS} Part */
  /** @typedef {{ bytes: number[], note: string, part: Part, isText: boolean }} Piece */

  /** The colour and the name of each part of the file. */
  const PARTS = {
    header: ["purple", "header"],
    pool: ["blue", "constant pool"],
    class: ["muted", "about the class"],
    methods: ["green", "about its methods"],
    code: ["red", "instructions"],
  };

  /** A `Utf8` entry's text follows its tag and its length. */
  const TEXT_AT = 3;

  /** @param {number} byte */
  const hex = (byte) => byte.toString(16).padStart(2, "0");

  /** @param {Piece} piece */
  const spell = ({ bytes, isText }) =>
    bytes.map((byte, at) => (isText && at >= TEXT_AT ? String.fromCharCode(byte) : hex(byte)));

  /**
   * @param {Piece} piece
   * @param {string} role
   */
  function meaning(piece, role) {
    const bytes = piece.isText
      ? `${spell(piece).slice(0, TEXT_AT).join(" ")} …`
      : spell(piece).join(" ");
    return html(
      "div",
      { class: `meaning mono ${role} ${PARTS[piece.part][0]}` },
      html("span", {}, bytes),
      html("span", {}, piece.note),
    );
  }

  /** @param {Piece[]} pieces */
  function legend(pieces) {
    return Object.entries(PARTS).map(([part, [colour, name]]) => {
      const size = pieces.flatMap((piece) => (piece.part === part ? piece.bytes : [])).length;
      const words = [html("span", {}, `${size} bytes`), html("span", {}, name)];
      return html("div", { class: `meaning box ${colour}` }, words);
    });
  }

  /** @type {View<{ pieces: Piece[] }, { focus: number[], leads: number[] }>} */
  const view = ({ scene: { pieces }, state: { focus, leads } }) => {
    const pointed = html(
      "div",
      { class: "pointed mono muted" },
      "Point at a byte to see what it is.",
    );
    let end = 0;
    const runs = pieces.map((piece, at) => {
      const role = focus.includes(at)
        ? "focus"
        : leads.includes(at)
          ? "lead"
          : focus.length > 0 && "rest";
      const cells = spell(piece).map((text) => html("span", {}, text));
      const run = html("span", { class: classes("run", PARTS[piece.part][0], role) }, cells);
      const start = end;
      end += piece.bytes.length;
      run.addEventListener("pointerover", () =>
        pointed.replaceChildren(`byte ${start}: ${piece.note}`),
      );
      return run;
    });
    const meanings = [
      ...focus.map((at) => meaning(pieces[at], "box")),
      ...leads.map((at) => meaning(pieces[at], "outline dashed")),
    ];
    return html(
      "div",
      { class: "class-file" },
      html("div", {}, html("div", { class: "bytes mono" }, runs), pointed),
      html("div", { class: "meanings" }, focus.length > 0 ? meanings : legend(pieces)),
    );
  };

  Figures.views.set("class-file", view);
}
