// A method's source with its profile, beside the tier that is running it.
"use strict";

{
  const { html, svg, classes } = Figures;

  /**
   * @typedef {object} State
   * @property {string} call The latest one.
   * @property {number} calls
   * @property {number} tier
   * @property {"templates" | "optimise" | "leave" | null} edge How it has just got there.
   * @property {number} departures How often optimised code has been left.
   * @property {Record<string, number>} counts The profile, by line.
   * @property {number[]} unreached The lines that the optimised code lacks.
   */

  const TIERS = [
    { tier: 0, name: "interpreter" },
    { tier: 3, name: "templates" },
    { tier: 4, name: "optimised" },
  ];
  const [WIDTH, BOX, PITCH] = [300, 80, 109];

  /** @param {State} state */
  function ladder({ tier: now, edge, departures }) {
    /** @type {(name: string, lit: string, d: string) => Element} */
    const arrow = (name, lit, d) =>
      svg("path", { class: classes("arrow", edge === name ? `thick ${lit}` : "muted"), d });
    const boxes = TIERS.map(({ tier, name }, at) => {
      const middle = 1 + at * PITCH + BOX / 2;
      return svg(
        "g",
        { class: tier === now ? "blue" : "muted" },
        svg("rect", {
          class: tier === now ? "box thick" : "outline",
          x: 1 + at * PITCH,
          y: 2,
          width: BOX,
          height: 44,
          rx: 5,
        }),
        svg("text", { class: "bold middle", x: middle, y: 21 }, `tier ${tier}`),
        svg("text", { class: "small middle", x: middle, y: 37 }, name),
      );
    });
    const times = departures === 1 ? "once" : `${departures} times`;
    return svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} 88`, role: "img", "aria-label": `At tier ${now}` },
      boxes,
      arrow("templates", "amber", `M${BOX + 2} 24 H${PITCH - 1}`),
      arrow("optimise", "amber", `M${PITCH + BOX + 2} 24 H${2 * PITCH - 1}`),
      arrow("leave", "red", "M259 47 C259 74 150 78 150 49"),
      departures > 0 && svg("text", { class: "small middle red", x: 204, y: 84 }, `left ${times}`),
    );
  }

  /** @type {View<[number: number, text: string][], State>} */
  const view = ({ scene: lines, state, before }) => {
    const source = lines.map(([number, text]) => {
      const count = state.counts[number];
      const isCut = state.unreached.includes(number);
      const style = count === before.counts[number] ? "muted" : "amber bold";
      return html(
        "div",
        { class: "line" },
        html("span", { class: `count ${style}` }, count?.toLocaleString("en")),
        html(
          "span",
          { class: isCut && "red" },
          isCut ? [text.replace(/\S.*/, ""), html("s", {}, text.trim()), " leave"] : text,
        ),
      );
    });
    const call = `call ${state.calls.toLocaleString("en")}: `;
    return html(
      "div",
      { class: "tiers" },
      html(
        "div",
        {},
        html("div", { class: "stage" }, ladder(state)),
        html("div", { class: "call" }, call, html("span", { class: "mono" }, state.call)),
      ),
      html("div", { class: "mono profiled" }, html("div", { class: "label" }, "profile"), source),
    );
  };

  Figures.views.set("tiers", view);
}
