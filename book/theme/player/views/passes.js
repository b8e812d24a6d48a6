// The optimiser's graph after a pass, with what the pass did to it, beside the whole pipeline.
"use strict";

{
  const { html, classes } = Figures;

  /**
   * @typedef {[key: string, text: string, isInLoop: boolean]} Line
   * @typedef {{ pass: number, lines: Line[] }} State
   */

  /**
   * The lines as they are now, with those that have just gone put back where they were.
   * @param {Line[]} now
   * @param {Line[]} before
   */
  function compare(now, before) {
    const rows = now.map((line) => {
      const old = before.find(([key]) => key === line[0]);
      const change = !old ? "new" : old[2] !== line[2] ? "moved" : old[1] !== line[1] && "changed";
      return { line, change };
    });
    let next = 0;
    for (const line of before) {
      const at = rows.findIndex((row) => row.line[0] === line[0]);
      if (at < 0) rows.splice(next++, 0, { line, change: "gone" });
      else if (rows[at].change !== "moved") next = at + 1;
    }
    return rows;
  }

  /** @type {Record<string, string>} */
  const COLOURS = { gone: "red", moved: "green", new: "green", changed: "amber" };

  /** @type {View<[pass: string, size: number][], State>} */
  const view = ({ scene: passes, state, before }) => {
    const largest = Math.max(...passes.map(([, size]) => size));
    const pipeline = passes.map(([name, size], at) =>
      html(
        "div",
        { class: at === state.pass ? "amber now" : "muted" },
        html("span", { class: "name" }, name),
        at <= state.pass && [
          html("i", { style: `width: ${(100 * size) / largest}%` }),
          html("span", { class: "size" }, size),
        ],
      ),
    );
    const graph = compare(state.lines, before.lines).map(
      ({ line: [key, text, isInLoop], change }) =>
        html(
          "div",
          {
            class: classes(
              isInLoop && "loop",
              !key.startsWith("head") && "node",
              change && COLOURS[change],
            ),
          },
          html(change === "gone" ? "s" : "span", { "data-key": change !== "gone" && key }, text),
          change && html("small", {}, change),
        ),
    );
    return html(
      "div",
      { class: "passes" },
      html(
        "div",
        { class: "small pipeline" },
        html("span", { class: "label" }, "pass, and nodes left"),
        pipeline,
      ),
      html("div", { class: "mono graph" }, graph),
    );
  };

  Figures.views.set("passes", view);
}
