// Strings on the heap, between the program's variables on one side and, on the other, the
// StringTable and the run-time pools. An arrow has the colour of the string that it leads to.
"use strict";

{
  const { html, svg, classes, source } = Figures;

  /** @typedef {[name: string, string: number | null]} Holder */
  /**
   * @typedef {object} Interning
   * @property {number} line
   * @property {string[]} strings The text of each object.
   * @property {Holder[]} variables
   * @property {Holder[]} table
   * @property {{ title: string, entries: Holder[] }[]} pools
   */

  const COLOURS = ["blue", "green", "purple", "red"];
  const [TOP, ROW, BOX] = [24, 34, 26];

  /**
   * Everything that can point at a string, with its place, and the titles over them.
   * @param {Interning} state
   * @param {Interning} last Room is left for what the last step has.
   */
  function arrange(state, last) {
    const groups = [
      { title: "StringTable", entries: state.table, room: last.table.length },
      ...state.pools.map(({ title, entries }) => ({
        title: `${title}'s pool`,
        entries,
        room: entries.length,
      })),
    ];
    /** @type {(title: string, top: number, isLeft: boolean, pitch: number) => (holder: Holder, at: number) => { key: string, name: string, string: number | null, y: number, isLeft: boolean }} */
    const place =
      (title, top, isLeft, pitch) =>
      ([name, string], at) => ({
        key: `${title} ${name} ${string}`,
        name,
        string,
        y: top + pitch * at,
        isLeft,
      });
    const holders = state.variables.map(place("variables", TOP, true, 60));
    const titles = [];
    let top = TOP;
    for (const { title, entries, room } of groups) {
      titles.push({ title, y: top - 9 });
      holders.push(...entries.map(place(title, top, false, ROW)));
      top += ROW * room + TOP;
    }
    return { holders, titles, bottom: top - TOP };
  }

  /** @type {View<{ source: string[] }, Interning>} */
  const view = ({ scene, state, before, states, width: room }) => {
    const last = states[states.length - 1];
    const { holders, titles } = arrange(state, last);
    const old = new Set(arrange(before, last).holders.map((holder) => holder.key));
    const [width, height] = [Math.min(room, 600), Math.max(arrange(last, last).bottom, 200)];
    const box = width < 480 ? 78 : 112;
    const heap = (width - box) / 2;
    const font = classes("mono middle", width < 480 && "small");
    /** @param {number} string */
    const topOf = (string) =>
      TOP + 6 + (string * (height - TOP - BOX - 18)) / (last.strings.length - 1);

    /**
     * @param {string} text
     * @param {number} x
     * @param {number} y
     * @param {string} shape
     */
    const labelled = (text, x, y, shape) => [
      svg("rect", { class: shape, x, y, width: box, height: BOX, rx: 4 }),
      svg("text", { class: font, x: x + box / 2, y: y + 17.5 }, text),
    ];

    const strings = state.strings.map((text, at) => {
      const shape = classes("box", at >= before.strings.length && "thick");
      const isHeld = holders.some((holder) => holder.string === at);
      return svg(
        "g",
        { class: classes(COLOURS[at], !isHeld && "faded") },
        labelled(`"${text}"`, heap, topOf(at), shape),
      );
    });
    const pointers = holders.map(({ key, name, string, y, isLeft }) => {
      const x = isLeft ? 1 : width - box - 1;
      if (string === null)
        return svg("g", { class: "muted" }, labelled(name, x, y, "outline dashed"));
      const [from, to] = isLeft ? [x + box, heap - 1] : [x, heap + box + 1];
      const start = y + BOX / 2;
      const end = topOf(string) + BOX / 2 + Math.max(-9, Math.min(9, (y - topOf(string)) / 14));
      const bend = from + (to - from) * 0.4;
      const d = `M${from} ${start} C${bend} ${start} ${bend} ${end} ${to - Math.sign(to - from) * 8} ${end} H${to}`;
      const weight = !old.has(key) && "thick";
      return svg(
        "g",
        {},
        labelled(name, x, y, classes("outline", weight)),
        svg("path", { class: classes("arrow", COLOURS[string], weight), d }),
      );
    });

    /** @param {string} title */
    const fitted = (title) => (title.length * 6 > box + 4 ? title.replace("'s pool", "") : title);
    const picture = svg(
      "svg",
      {
        viewBox: `0 0 ${width} ${height}`,
        style: `max-width: ${width}px`,
        role: "img",
        "aria-label": "What points at each string",
      },
      svg("rect", {
        style: "fill: var(--panel)",
        x: heap - 10,
        y: 0,
        width: box + 20,
        height,
        rx: 6,
      }),
      svg("text", { class: "small muted", x: 1, y: TOP - 9 }, "variables"),
      svg("text", { class: "small muted middle", x: width / 2, y: TOP - 9 }, "heap"),
      titles.map(({ title, y }) =>
        svg("text", { class: "small muted end", x: width - 1, y }, fitted(title)),
      ),
      strings,
      pointers,
    );
    // A stage of its own gives the picture the classes of a static figure.
    return html(
      "div",
      {},
      source(scene.source, state.line),
      html("div", { class: "stage" }, picture),
    );
  };

  Figures.views.set("strings", view);
}
