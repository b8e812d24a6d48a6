// One race between a program and a marker, run side by side under different barriers.
"use strict";

{
  const { html, svg, classes } = Figures;

  /**
   * @typedef {object} Race
   * @property {string} colours A letter each for A, B and C: white, grey, black or freed.
   * @property {boolean[]} next Whether A refers to C, and whether B does.
   * @property {boolean} local Whether the program has C in a variable.
   */

  /** @type {Record<string, string>} */
  const COLOURS = { w: "white", g: "grey", b: "black", f: "red" };
  /** The centres of A, B and C. */
  const PLACES = [62, 238, 150];
  const [WIDTH, ROW, RADIUS] = [300, 96, 19];

  /** @type {(title: string, race: Race, before: Race, top: number) => Element} */
  function row(title, race, before, top) {
    const y = top + 44;
    const objects = PLACES.map((cx, index) => {
      const colour = race.colours[index];
      const isFreed = colour === "f";
      return svg(
        "g",
        { class: COLOURS[colour] },
        colour !== before.colours[index] &&
          !isFreed &&
          svg("circle", { class: "outline amber thick", cx, cy: y, r: RADIUS + 4 }),
        svg("circle", { class: isFreed ? "outline dashed thick" : "body", cx, cy: y, r: RADIUS }),
        svg("text", { class: "bold middle", x: cx, y: y + 5 }, "ABC"[index]),
        isFreed &&
          svg("text", { class: "small bold middle", x: cx, y: y + 38 }, "freed, and still in use"),
      );
    });

    const references = race.next.map((refers, index) => {
      const way = index ? -1 : 1;
      const d = `M${PLACES[index] + way * RADIUS} ${y} H${PLACES[2] - way * (RADIUS + 2)}`;
      const isHidden = race.colours[index] === "b" && "wf".includes(race.colours[2]);
      if (refers) return svg("path", { class: classes("arrow", isHidden && "red thick"), d });
      return before.next[index] && svg("path", { class: "line dashed amber", d });
    });

    /** @type {(name: string, x: number, textY: number, d: string) => Element} */
    const variable = (name, x, textY, d) =>
      svg(
        "g",
        { class: "blue" },
        svg("text", { class: "mono middle", x, y: textY }, name),
        svg("path", { class: "arrow", d }),
      );

    return svg(
      "g",
      {},
      svg("text", { class: "small bold", x: 0, y: top + 12 }, title),
      objects,
      references,
      variable("a", 6, y + 4, `M15 ${y} H${PLACES[0] - RADIUS - 2}`),
      variable("b", WIDTH - 6, y + 4, `M${WIDTH - 15} ${y} H${PLACES[1] + RADIUS + 2}`),
      race.local && variable("c", 192, y + 38, `M184 ${y + 30} L167 ${y + 14}`),
    );
  }

  /** @type {View<{ runs: string[], lines: [who: string, what: string][] }, Race[]>} */
  const view = ({ scene, state, before, index }) => {
    const script = scene.lines.map(([who, what], at) =>
      html(
        "div",
        { class: classes(at + 1 === index && "now", at >= index && "faded") },
        html("span", { class: "label" }, who),
        html("span", { class: who === "program" && "mono blue" }, what),
      ),
    );
    const heaps = svg(
      "svg",
      {
        viewBox: `0 0 ${WIDTH} ${scene.runs.length * ROW - 8}`,
        role: "img",
        "aria-label": "A, B and C under each barrier",
      },
      scene.runs.map((title, at) => row(title, state[at], before[at], at * ROW)),
    );
    return html(
      "div",
      { class: "lost-object" },
      html("div", { class: "script" }, script),
      html("div", { class: "stage" }, heaps),
    );
  };

  Figures.views.set("lost-object", view);
}
