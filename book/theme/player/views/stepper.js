// A method's source and bytecode, beside the frames that are running it.
"use strict";

{
  const { html, classes, source } = Figures;

  /**
   * @typedef {object} Method
   * @property {string} method
   * @property {string[]} source
   * @property {{ pc: number, text: string, line: number }[]} code
   * @property {string[]} names Those of the locals.
   * @property {number} arguments How many of the locals are arguments.
   * @property {number} maxStack
   */
  /** @typedef {{ pc: number, locals: (string | null)[], stack: string[] }} Frame */
  /**
   * @typedef {object} Machine
   * @property {Frame[]} frames The last is running.
   * @property {number | null} ran The offset of the instruction that has just run.
   * @property {[slot: string, from: string | null][]} written The slots that it wrote.
   * @property {string | null} result
   */

  /**
   * A slot. A value that has just been written flies in from where it was.
   * @param {Machine} machine
   * @param {string} key
   * @param {string | null | undefined} value
   * @param {string} colour
   */
  function slot({ written }, key, value, colour) {
    const write = written.find(([to]) => to === key);
    const attributes = {
      class: classes("box mono bold", colour, write && "changed"),
      "data-key": key,
      "data-from": write?.[1],
    };
    return html("div", { class: "slot" }, value && html("div", attributes, value));
  }

  /**
   * @param {Method} method
   * @param {Machine} machine
   * @param {number} depth
   */
  function frame(method, machine, depth) {
    const { pc, locals, stack } = machine.frames[depth];
    const isRunning = depth === machine.frames.length - 1;
    const variables = locals.map((value, at) =>
      html(
        "div",
        {},
        slot(machine, `${depth} locals ${at}`, value, "blue"),
        html("div", { class: "name mono muted" }, method.names[at]),
      ),
    );
    const operands = Array.from({ length: method.maxStack }, (_, at) =>
      slot(machine, `${depth} stack ${at}`, stack[at], "green"),
    );
    return html(
      "div",
      { class: classes("frame", isRunning && "running") },
      html(
        "div",
        { class: "title" },
        html(
          "span",
          { class: "mono bold" },
          `${method.method}(${locals.slice(0, method.arguments).join(", ")})`,
        ),
        html(
          "span",
          { class: classes("small", isRunning ? "red" : "muted") },
          `${isRunning ? "" : "waits at "}pc ${pc}`,
        ),
      ),
      html("div", { class: "area" }, html("div", { class: "label" }, "locals"), variables),
      html("div", { class: "area" }, html("div", { class: "label" }, "stack"), operands),
    );
  }

  /** @type {View<Method, Machine>} */
  const view = ({ scene, state }) => {
    const pc = state.frames.at(-1)?.pc;
    const code = scene.code.map((it) =>
      html(
        "div",
        { class: it.pc === state.ran && "lit" },
        html(
          "span",
          { class: "finger" },
          it.pc === pc && html("span", { class: "red", "data-key": "pc" }, "pc"),
        ),
        html("span", { class: "offset muted" }, it.pc),
        it.text,
      ),
    );
    const result = html(
      "div",
      { class: "area" },
      html("div", { class: "label" }, "result"),
      slot(state, "result", state.result, "green"),
    );
    const frames = state.frames.map((_, depth) => frame(scene, state, depth));
    return html(
      "div",
      { class: "stepper" },
      source(scene.source, scene.code.find((it) => it.pc === state.ran)?.line ?? 0),
      html("div", { class: "code mono" }, code),
      html("div", { class: "frames" }, frames, state.result !== null && result),
    );
  };

  Figures.views.set("stepper", view);
}
