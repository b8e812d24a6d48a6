// A mark word bit by bit, with the state that it is in and the two threads that want its lock.
"use strict";

{
  const { html, classes } = Figures;

  /**
   * @typedef {object} State
   * @property {string} bits All 64, the highest first.
   * @property {string} state
   * @property {number | null} owner The thread that the word names, or that its monitor does.
   * @property {{ holds: number, waiting: boolean, act: string | null }[]} threads
   */

  const COLOURS = ["blue", "green"];

  /** @type {View<{ biased: boolean }, State>} */
  const view = ({ scene, state, before }) => {
    const { owner, bits } = state;
    const isInflated = state.state === "monitor";
    const [who, colour] =
      owner === null ? ["nobody", "muted"] : [`thread ${owner + 1}`, COLOURS[owner]];

    /** @type {(name: string, from: number, to: number, style: string, read: (value: number) => string | number) => Element} */
    const field = (name, from, to, style, read) => {
      const mine = bits.slice(from, to);
      const cells = [...mine].map((bit) => html("i", { class: bit === "1" && "set" }));
      return html(
        "div",
        {
          class: classes(
            "box field",
            name,
            style,
            mine !== before.bits.slice(from, to) && "changed",
          ),
        },
        html("div", { class: "label" }, name),
        html("div", { class: "bits" }, cells),
        html("div", { class: "mono bold" }, read(Number.parseInt(mine, 2))),
      );
    };
    const word = html(
      "div",
      {
        class: "word",
        role: "img",
        "aria-label": `The mark word: ${state.state}, owned by ${who}`,
      },
      field("lock", 0, 26, isInflated ? "red" : colour, () =>
        isInflated ? "the monitor's address" : who,
      ),
      field("hash", 26, 57, "purple", (hash) => hash || "none yet"),
      field("age", 57, 61, "muted", (age) => age),
      field("state", 61, 64, "amber", () => bits.slice(61)),
    );

    const names = scene.biased
      ? ["unlocked", "biased", "unbiased", "thin", "monitor"]
      : ["unlocked", "thin", "monitor"];
    const states = names.map((name) =>
      html("span", { class: name === state.state ? "box amber" : "outline muted" }, name),
    );

    const threads = state.threads.map(({ holds, waiting, act }, at) =>
      html(
        "div",
        { class: `outline ${COLOURS[at]}` },
        html("div", { class: "bold" }, `Thread ${at + 1}`),
        html(
          "div",
          { class: classes("mono deed", act && "now") },
          act,
          waiting && html("b", { class: "red" }, " blocked"),
        ),
        html("div", { class: "label" }, "lock stack"),
        html(
          "div",
          { class: "cells" },
          Array.from({ length: holds }, () => html("span", { class: "box mono" }, "cup")),
        ),
      ),
    );

    const waiter = state.threads.findIndex((it) => it.waiting);
    const monitor = html(
      "div",
      { class: isInflated ? "box red monitor" : "outline dashed muted faded monitor" },
      isInflated
        ? `monitor: held by ${who}${waiter < 0 ? "" : `, wanted by thread ${waiter + 1}`}`
        : "no monitor",
    );
    return html(
      "div",
      { class: "mark-word" },
      html("div", { class: "cells states" }, states),
      word,
      monitor,
      threads,
    );
  };

  Figures.views.set("mark-word", view);
}
