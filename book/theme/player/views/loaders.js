// Class loaders as storeys, each below its parent. A request has a lane, in which it climbs on the
// left and comes down on the right.
"use strict";

{
  const { svg, classes } = Figures;

  /** @typedef {"asked" | "missing" | "found" | "defined" | "passed"} Deed */
  /** @typedef {{ name: string, moves: [loader: number, deed: Deed][] }} Request */
  /** @typedef {{ name: string, definer: number }} Entry */
  /** @typedef {{ requests: Request[], active: number | null, dictionaries: Entry[][] }} Loading */

  /** A class has the colour of the loader that defined it. */
  const COLOURS = ["purple", "green", "blue"];
  const [TOP, STOREY] = [24, 84];

  /** @type {Record<Deed, string>} */
  const DEEDS = {
    asked: "asks",
    missing: "not here",
    found: "waits",
    defined: "defines",
    passed: "passes",
  };

  /** @param {number} loader */
  const middle = (loader) => TOP + STOREY * loader + STOREY / 2 - 3;

  /**
   * A name in a box, centred on a point.
   * @param {string} text
   * @param {[x: number, y: number, width: number]} place
   * @param {Attributes} attributes
   * @param {string} [shape]
   */
  const chip = (text, [x, y, width], attributes, shape = "box") =>
    svg(
      "g",
      attributes,
      svg("rect", { class: shape, x: x - width / 2, y: y - 11, width, height: 22, rx: 4 }),
      svg("text", { class: "mono small middle", x, y: y + 4 }, text),
    );

  /**
   * One request: the way that it has come, what each loader last did, and where it is now.
   * @param {Request} request
   * @param {number} x
   * @param {number} width
   * @param {boolean} isActive
   */
  function lane({ name, moves }, x, width, isActive) {
    const arrows = moves.slice(1).flatMap(([to], at) => {
      const way = Math.sign(to - moves[at][0]);
      const [from, end] = [middle(moves[at][0]) + 20 * way + 6, middle(to) - 22 * way + 6];
      return way === 0
        ? []
        : [svg("path", { class: "arrow", d: `M${x + 9 * way} ${from} V${end}` })];
    });
    const [here, deed] = moves[moves.length - 1];
    const words = [...new Map(moves)].map(([loader, last]) =>
      svg(
        "text",
        { class: "small middle", x, y: middle(loader) + (loader === here ? 22 : 10) },
        DEEDS[last],
      ),
    );
    const definer = moves.find((move) => move[1] === "defined")?.[0];
    const colour = definer === undefined ? "amber" : COLOURS[definer];
    const label = definer === undefined && width > 60 ? `${name}?` : name;
    const shape = classes("box", isActive && "thick", deed === "found" && "dashed");
    return svg(
      "g",
      {},
      svg("g", { class: !isActive && "muted" }, arrows, words),
      chip(
        label,
        [x, middle(here) - 3, Math.min(width - 2, 72)],
        { class: colour, "data-key": name },
        shape,
      ),
    );
  }

  /** @type {View<{ name: string, has: string }[], Loading>} */
  const view = ({ scene, state, before, states, width }) => {
    const [left, right] = [Math.max(82, width * 0.2), Math.max(62, width * 0.2)];
    const laneWidth = (width - left - right) / states[states.length - 1].requests.length;
    const [dictionary, height] = [width - right / 2, TOP + STOREY * scene.length];

    const storeys = scene.map(({ name, has }, row) => {
      const [x, y] = [width < 480 ? 4 : 12, middle(row)];
      const entries = state.dictionaries[row].map((entry, at, all) => {
        const isNew = !before.dictionaries[row].some((old) => old.name === entry.name);
        const attributes = {
          class: COLOURS[entry.definer],
          "data-key": `${name} ${entry.name}`,
          "data-from": isNew && entry.name,
        };
        const place = y + 28 * at - 14 * (all.length - 1);
        return chip(
          entry.name,
          [dictionary, place, Math.min(right - 10, 72)],
          attributes,
          classes("box", isNew && "thick"),
        );
      });
      return svg(
        "g",
        {},
        svg("rect", {
          style: "fill: var(--panel)",
          x: 0,
          y: TOP + STOREY * row,
          width,
          height: STOREY - 6,
          rx: 6,
        }),
        svg("path", { class: "line muted faded", d: `M${width - right} ${y - 32} v64` }),
        svg("text", { class: `bold ${COLOURS[row]}`, x, y: y - 3 }, name),
        svg("text", { class: "small muted", x, y: y + 15 }, has),
        entries,
      );
    });
    const lanes = state.requests.map((request, at) =>
      lane(request, left + laneWidth * (at + 0.5), laneWidth, at === state.active),
    );
    /** @type {[string, number][]} */
    const titles = [
      ["requests", (left + width - right) / 2],
      ["dictionary", dictionary],
    ];
    return svg(
      "svg",
      {
        viewBox: `0 0 ${width} ${height}`,
        role: "img",
        "aria-label": "Requests on their way through three loaders",
      },
      titles.map(([title, x]) => svg("text", { class: "small muted middle", x, y: 14 }, title)),
      storeys,
      lanes,
    );
  };

  Figures.views.set("loaders", view);
}
