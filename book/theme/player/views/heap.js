// A small heap, cell by cell, with an arrow for each reference: the three classic collectors.
"use strict";

{
  const { svg, classes } = Figures;

  /**
   * Addresses and sizes are in cells, counted on from one space to the next.
   * @typedef {object} Thing
   * @property {string} name
   * @property {number} at
   * @property {number} size
   * @property {number[]} slots The addresses that it holds.
   * @property {"white" | "grey" | "black" | "forwarded" | "live" | "new"} colour
   * @property {number} [to] Where it has been copied, or is going to slide.
   *
   * @typedef {object} State
   * @property {number} root
   * @property {Thing[]} objects
   * @property {{ from: string | null, to?: number }} [focus] The slot that was just followed.
   * @property {boolean} [holes] Whether to point out the gaps.
   * @property {number} [refused] The size of a request that failed.
   */

  const HEIGHT = 48;
  /** The top of each space. */
  const TOPS = [84, 244];

  /** @type {View<{ cells: number, spaces: string[] }, State>} */
  const view = ({ scene, state, width: room }) => {
    const width = Math.min(room, 720);
    const unit = (width - 2) / scene.cells;
    /** How far into its target an arrow lands. */
    const inset = 3 + unit / 3;
    const copies = scene.spaces.length > 1;
    const x = (/** @type {number} */ at) => 1 + (at % scene.cells) * unit;
    const y = (/** @type {number} */ at) => TOPS[Math.floor(at / scene.cells)];
    const slotWidth = Math.min(unit - 3, 24);
    const slotX = (/** @type {Thing} */ it, /** @type {number} */ index) =>
      x(it.at) + it.size * unit - 2.5 - (it.slots.length - index) * slotWidth;
    const { objects, focus } = state;
    const isLeftBehind = (/** @type {Thing} */ it) =>
      it.colour === "white" && !focus && objects.some(({ colour }) => colour === "black");

    /** @type {(at: number, size: number, top: number, style: string, text: string) => Element} */
    const span = (at, size, top, style, text) =>
      svg(
        "g",
        { class: style },
        svg("rect", {
          class: "box dashed",
          x: x(at) + 1,
          y: top,
          width: size * unit - 2,
          height: 22,
          rx: 3,
        }),
        svg("text", { class: "small middle", x: x(at) + (size * unit) / 2, y: top + 15 }, text),
      );

    /** @type {(name: string, index: number) => Element[]} */
    const space = (name, index) => [
      ...Array.from({ length: scene.cells }, (_, cell) =>
        svg("rect", {
          class: "outline muted faded",
          x: x(cell),
          y: TOPS[index],
          width: unit,
          height: HEIGHT,
        }),
      ),
      svg("text", { class: "small muted end", x: width, y: TOPS[index] - (index ? 8 : 70) }, name),
    ];

    /** @param {Thing} it */
    const thing = (it) => {
      const [left, top, wide] = [x(it.at) + 1.5, y(it.at), it.size * unit - 3];
      const isHusk = it.colour === "forwarded";
      const style = { forwarded: "muted", live: "blue", new: "green" }[it.colour.toString()];
      const slot = (/** @type {number} */ target, /** @type {number} */ index) => [
        svg("rect", {
          class: "outline",
          x: slotX(it, index),
          y: top + 2,
          width: slotWidth - 1,
          height: 18,
        }),
        svg(
          "text",
          { class: "tiny middle", x: slotX(it, index) + (slotWidth - 1) / 2, y: top + 15 },
          target,
        ),
      ];
      return svg(
        "g",
        { class: style ?? it.colour, "data-key": isHusk ? null : it.name },
        svg("rect", {
          class: style ? classes("box", isHusk && "dashed") : "body",
          x: left,
          y: top,
          width: wide,
          height: HEIGHT,
          rx: 3,
        }),
        svg("text", { class: "bold middle", x: left + wide / 2, y: top + 39 }, it.name),
        isHusk
          ? svg(
              "text",
              { class: "small bold middle purple", x: left + wide / 2, y: top + 17 },
              `→${it.to}`,
            )
          : it.slots.flatMap(slot),
      );
    };

    /** @param {Thing} it */
    const arrows = (it) =>
      it.slots.map((target, index) => {
        const [from, top] = [slotX(it, index) + slotWidth / 2, y(it.at)];
        const [to, rise] = [x(target) + inset, 22 + (90 * Math.abs(x(target) - from)) / width];
        const bottom = y(target) + HEIGHT + 1;
        const d =
          y(target) === top
            ? `M${from} ${top} C${from} ${top - rise} ${to} ${top - rise} ${to} ${top - 1}`
            : `M${from} ${top} C${from} ${top - 60} ${to + 18} ${bottom + 60} ${to + 18} ${bottom}`;
        const isFollowed = focus?.from === it.name && focus.to === target;
        const isWrong =
          !copies && !objects.some((other) => other.at === target && !isLeftBehind(other));
        const isFaint = isLeftBehind(it) || (copies && it.colour === "white" && focus);
        const isPlanned = it.to !== undefined && isWrong;
        const style = isFollowed ? "amber thick" : isPlanned ? "red" : isFaint && "muted faded";
        return svg("path", { class: classes("arrow", style), d });
      });

    const root = () => {
      const top = copies ? 176 : 2;
      const isAbove = y(state.root) < top;
      const [from, to] = isAbove ? [top, TOPS[0] + HEIGHT + 1] : [top + 22, y(state.root) - 1];
      return svg(
        "g",
        { class: focus?.from === null ? "amber thick" : "blue" },
        svg("rect", { class: "box", x: 1, y: top, width: 40, height: 22, rx: 3 }),
        svg("text", { class: "small middle", x: 21, y: top + 15 }, "root"),
        svg("path", { class: "arrow", d: `M6 ${from} L${x(state.root) + 6} ${to}` }),
      );
    };

    const holes = () => {
      const sorted = objects.toSorted((a, b) => a.at - b.at);
      return sorted.map(({ at, size }, index) => {
        const free = (sorted[index + 1]?.at ?? scene.cells) - at - size;
        return (
          free > 0 && span(at + size, free, TOPS[0] + 13, "green", free > 1 ? `${free} free` : "1")
        );
      });
    };

    /** Cheney's two pointers, which are at the ends of the black copies and of all the copies. */
    const pointers = () => {
      /** @param {string[]} colours */
      const end = (...colours) =>
        Math.max(
          scene.cells,
          ...objects.filter((it) => colours.includes(it.colour)).map((it) => it.at + it.size),
        );
      return Object.entries({ scan: end("black"), top: end("black", "grey") }).map(
        ([name, at], row) =>
          svg(
            "g",
            { class: "purple", "data-key": name },
            svg(
              "text",
              { class: "small bold", x: x(at), y: TOPS[1] + HEIGHT + 30 + 15 * row },
              `↑${name}`,
            ),
          ),
      );
    };

    const address = (/** @type {Thing} */ { at }) =>
      svg(
        "text",
        { class: "tiny muted halo", x: x(at) + (at ? 0 : 9), y: y(at) + HEIGHT + 14 },
        at,
      );
    const below = TOPS[0] + HEIGHT + 24;
    const whole = objects.filter((it) => it.colour !== "forwarded");
    const height = copies ? TOPS[1] + HEIGHT + 50 : below + 24;
    return svg(
      "svg",
      {
        viewBox: `0 0 ${width} ${height}`,
        style: `max-width: ${width}px`,
        role: "img",
        "aria-label": "The heap",
      },
      scene.spaces.flatMap(space),
      objects.map(thing),
      whole.flatMap(arrows),
      root(),
      objects.map(address),
      state.holes && holes(),
      state.refused && span(2, state.refused, below, "red", `${state.refused} cells?`),
      whole.map((it) => it.to !== undefined && span(it.to, it.size, below, "purple", it.name)),
      whole.length < objects.length && pointers(),
    );
  };

  Figures.views.set("heap", view);
}
