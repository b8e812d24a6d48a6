// G1's heap as a grid of regions, with a dot for each object, under the steps of its cycle.
"use strict";

{
  const { svg, classes } = Figures;

  /**
   * @typedef {object} State
   * @property {string} phase
   * @property {string} map A letter for each region, as `-Xlog:regions` has it.
   * @property {(number | null)[][]} objects Each region's, in order. A dead one is null.
   */

  const PHASES = ["Young", "Start", "Mark", "Remark", "Cleanup", "Mixed"];
  /** The phases in which the collector knows which old objects are alive. */
  const INFORMED = ["Mark", "Remark", "Cleanup"];
  /** @type {Record<string, [name: string, colour: string]>} */
  const ROLES = {
    E: ["Eden", "green"],
    S: ["survivor", "amber"],
    O: ["old", "blue"],
    ".": ["free", "muted"],
  };
  const [TOP, GAP, TITLE] = [36, 5, 16];

  /** @type {View<{ room: number }, State>} */
  const view = ({ scene, state, before, width: room }) => {
    const width = Math.min(room, 640);
    const columns = width < 480 ? 6 : 8;
    const side = (width - 2 + GAP) / columns - GAP;
    const across = Math.ceil(Math.sqrt(scene.room));
    const pitch = Math.min((side - 6) / across, 18);
    const tall = TITLE + across * pitch + 4;

    const phases = PHASES.map((name, at) => {
      const wide = (width - 2) / PHASES.length;
      const isNow = name === state.phase;
      return svg(
        "g",
        { class: isNow ? "amber" : "muted" },
        isNow &&
          svg("rect", {
            class: classes("box", name === "Mark" && "dashed"),
            x: 1 + at * wide,
            y: 1,
            width: wide,
            height: 22,
            rx: 11,
          }),
        svg("text", { class: "tiny middle", x: 1 + (at + 0.5) * wide, y: 16 }, name),
      );
    });

    const regions = [...state.map].map((letter, index) => {
      const [x, y] = [
        1 + (index % columns) * (side + GAP),
        TOP + Math.floor(index / columns) * (tall + GAP),
      ];
      const [name, colour] = ROLES[letter] ?? ["", "red"];
      const things = state.objects[index];
      const isCounted = INFORMED.includes(state.phase) && !"ES.".includes(letter);
      const isFreed = letter === "." && before.map[index] !== ".";
      const count = `${things.filter((id) => id !== null).length} of ${things.length}`;
      const style =
        letter === "."
          ? classes("outline dashed", !isFreed && "faded")
          : classes("box", !name && "thick");
      const dots = things.map((id, place) =>
        svg("circle", {
          class: id === null ? "outline muted" : `solid ${colour}`,
          "data-key": id,
          cx: x + side / 2 + ((place % across) - (across - 1) / 2) * pitch,
          cy: y + TITLE + (Math.floor(place / across) + 0.5) * pitch,
          r: pitch * (id === null ? 0.26 : 0.36),
        }),
      );
      const title = isCounted ? count : isFreed ? "freed" : letter !== "." && name;
      const frame = svg(
        "g",
        { class: colour },
        svg("rect", { class: style, x, y, width: side, height: tall, rx: 4 }),
        svg("text", { class: "tiny middle", x: x + side / 2, y: y + 13 }, title),
      );
      return { frame, dots };
    });

    const bottom = TOP + Math.ceil(regions.length / columns) * (tall + GAP);
    return svg(
      "svg",
      {
        viewBox: `0 0 ${width} ${bottom + 16}`,
        style: `max-width: ${width}px`,
        role: "img",
        "aria-label": "G1's regions",
      },
      phases,
      regions.map(({ frame }) => frame),
      regions.flatMap(({ dots }) => dots),
      svg("text", { class: "small muted", x: 1, y: bottom + 12 }, "● alive\u2003○ dead"),
    );
  };

  Figures.views.set("regions", view);
}
