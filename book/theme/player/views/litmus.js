// Two threads of a litmus test, each with its code, its locals and its store buffer, over one memory.
"use strict";

{
  const { html, classes } = Figures;

  /**
   * @typedef {{ name: string, value: number | null, owner: number | null, volatile: boolean }} Cell
   *
   * @typedef {object} Deed
   * @property {number} thread
   * @property {"load" | "store" | "buffer" | "drain"} kind
   * @property {string | null} from The variable that the value came from.
   * @property {string} to
   *
   * @typedef {object} State
   * @property {Cell[]} cells Memory, and the locals, which have an owner.
   * @property {[name: string, value: number][][]} buffers Oldest first.
   * @property {number[]} lines How many each thread has run.
   * @property {Deed | null} deed
   */

  const COLOURS = ["blue", "green"];

  /** @type {View<{ threads: string[][], buffered: boolean }, State>} */
  const view = ({ scene, state }) => {
    const { deed } = state;

    /** @param {Cell} cell */
    const variable = ({ name, value, volatile }) => {
      const isWritten = deed?.to === name && deed.kind !== "buffer";
      const source = deed?.kind === "drain" ? `buffered ${name}` : deed?.from;
      return html(
        "span",
        {
          class: classes("outline mono", isWritten && "changed", value === null && "dashed faded"),
        },
        volatile && html("span", { class: "purple" }, "volatile "),
        `${name}: `,
        html("b", { "data-key": name, "data-from": isWritten && source }, value ?? "?"),
      );
    };

    /** @type {(code: string[], thread: number) => Element} */
    const column = (code, thread) => {
      const hasRun = deed?.thread === thread && deed.kind !== "drain";
      const lines = code.map((text, at) => {
        const isNow = hasRun && at === state.lines[thread] - 1;
        return html(
          "div",
          { class: classes("mono", isNow && "now", at >= state.lines[thread] && "muted") },
          text,
        );
      });
      const waiting = state.buffers[thread].map(([name, value]) =>
        html(
          "span",
          {
            class: classes(
              "box mono amber",
              deed?.kind === "buffer" && deed.to === name && "changed",
            ),
          },
          `${name}: `,
          html("b", { "data-key": `buffered ${name}` }, value),
        ),
      );
      return html(
        "div",
        { class: `thread ${COLOURS[thread]}` },
        html(
          "div",
          { class: "box code" },
          html("div", { class: "bold" }, `Thread ${thread + 1}`),
          lines,
        ),
        html(
          "div",
          { class: "cells" },
          state.cells.filter((it) => it.owner === thread).map(variable),
        ),
        scene.buffered &&
          html(
            "div",
            { class: "outline dashed cells buffer" },
            html("span", { class: "label" }, "store buffer"),
            waiting,
          ),
      );
    };

    const shared = state.cells.filter((it) => it.owner === null).map(variable);
    const memory = html(
      "div",
      { class: "box cells memory" },
      html("span", { class: "label" }, "memory"),
      shared,
    );
    return html("div", { class: "litmus" }, scene.threads.map(column), memory);
  };

  Figures.views.set("litmus", view);
}
