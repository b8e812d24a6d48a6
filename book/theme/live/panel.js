// The controls under an experiment, an exercise or a chapter's tests.

import { Draft } from "./draft.js";
import { Output } from "./output.js";
import { run } from "./server.js";

/** @import { Task, Vm } from "./server.js" */

/**
 * Adds the controls for each task to `box`, with tabs if there are several.
 * @param {Element} box
 * @param {Task[]} tasks
 */
export function addPanel(box, tasks) {
  const runners = tasks.map((task) => new Runner(task).element);
  const panel = element("div", { className: "panel" }, ...runners);
  if (tasks.length > 1) {
    const tabs = labels(tasks).map((label, at) =>
      element("button", { onclick: () => choose(at) }, label),
    );
    /** @param {number} chosen */
    const choose = (chosen) => {
      for (const [at, tab] of tabs.entries()) {
        tab.ariaPressed = String(at === chosen);
        runners[at].hidden = at !== chosen;
      }
    };
    choose(0);
    panel.prepend(element("div", { className: "tabs" }, ...tabs));
  }
  // An exercise's hints stay last.
  box.insertBefore(panel, box.matches(".exercise") ? box.querySelector(":scope > details") : null);
}

/**
 * A name for each task: what it runs, and what sets it apart from others that run the same.
 * @param {Task[]} tasks
 */
function labels(tasks) {
  const described = tasks.map((task) => {
    if (task.kind === "java") {
      const words = [...task.flags.split(" "), ...task.args.split(" "), `on ${nameOf(task.vm)}`];
      return { name: `${task.sample.split("/").at(-1)}.java`, words };
    }
    const example = task.arguments.indexOf("--example") + 1;
    const name = example ? `example ${task.arguments[example]}` : `cargo ${task.arguments[0]}`;
    return { name, words: task.arguments.filter((word) => word !== "--") };
  });
  return described.map(({ name, words }) => {
    const alike = described.filter((other) => other.name === name);
    const own = words.filter((word) => word && alike.some((other) => !other.words.includes(word)));
    return [name, ...own].join(" ");
  });
}

/** @param {Vm} vm */
function nameOf(vm) {
  if (vm.name === "chapter") return `chapter ${Number.parseInt(vm.package.slice(2), 10)}’s VM`;
  if (vm.name === "tool") return vm.example ? `the ${vm.example} example` : vm.package;
  return vm.name === "siphon" ? "Siphon" : "your java";
}

/** @param {Task} task */
function verbFor(task) {
  if (task.kind === "java" || task.arguments[0] === "run") return "Run";
  return task.arguments[0] === "learn" ? "Check my answer" : "Run the tests";
}

class Runner {
  #task;
  #start = element("button", { className: "start", onclick: () => this.#startOrStop() });
  #edit = element("button", { className: "edit" });
  #reset = element("button", { className: "quiet" }, "Reset");
  #vm = element("select");
  #bar = element("div", { className: "bar" }, this.#start);
  element = element("div", { className: "runner" }, this.#bar);

  /** @type {Vm[]} */
  #vms = [{ name: "siphon" }, { name: "java" }];
  /** @type {Draft | undefined} */
  #draft;
  /** @type {AbortController | undefined} */
  #running;

  /** @param {Task} task */
  constructor(task) {
    this.#task = task;
    if (task.kind === "java") {
      if (task.vm.name === "chapter") this.#vms.unshift(task.vm);
      if (task.vm.name === "tool") this.#vms = [task.vm];
      for (const vm of this.#vms) {
        this.#vm.append(element("option", { selected: vm.name === task.vm.name }, nameOf(vm)));
      }
      this.#bar.append(element("label", {}, "on", this.#vm), this.#reset, this.#edit);
      this.#allowEditing(new Draft(task, () => this.#update()));
    }
    this.#update();
  }

  /** @param {Draft} draft */
  #allowEditing(draft) {
    this.#draft = draft;
    this.element.prepend(draft.element);
    this.#start.title = "Ctrl+Enter";
    this.#edit.onclick = () => {
      draft.toggle();
      this.#update();
    };
    this.#reset.onclick = () => {
      draft.reset();
      this.#edit.focus();
      this.#update();
    };
    draft.element.addEventListener("keydown", (event) => {
      const isInField = event.target instanceof HTMLInputElement && !event.isComposing;
      const isRun = event.key === "Enter" && (event.ctrlKey || event.metaKey || isInField);
      if (isRun && !this.#running) this.#startOrStop();
    });
  }

  #update() {
    this.element.classList.toggle("running", Boolean(this.#running));
    this.#start.textContent = this.#running ? "Stop" : verbFor(this.#task);
    this.#edit.textContent = this.#draft?.isOpen ? "Close" : "Edit";
    this.#edit.ariaExpanded = String(this.#draft?.isOpen);
    this.#reset.hidden = !(this.#draft?.isOpen && this.#draft.isChanged);
  }

  /** What is on show is what runs: with the editor closed, that is the book's version. */
  get #chosen() {
    if (this.#task.kind !== "java") return this.#task;
    const edits = this.#draft?.isOpen ? this.#draft.current : {};
    return { ...this.#task, ...edits, vm: this.#vms[this.#vm.selectedIndex] };
  }

  async #startOrStop() {
    if (this.#running) return this.#running.abort();
    this.#running = new AbortController();
    this.#update();
    const output = new Output(this.#task.keep);
    output.element.classList.add(this.#task.kind);
    this.element.querySelector(".output")?.remove();
    this.element.append(output.element);
    output.add({ kind: "step", text: "Starting" });
    output.element.scrollIntoView({ block: "nearest", behavior: "smooth" });
    for await (const news of run(this.#chosen, this.#running.signal)) output.add(news);
    this.#running = undefined;
    this.#update();
  }
}
