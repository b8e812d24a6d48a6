// Turns each `<figure class="moving">` into a player of its recorded trace: the controls, the
// sentence of each step, the glide from one drawing to the next, and the still for print.
"use strict";

{
  const { html, svg } = Figures;

  const ICONS = {
    back: "M15 5 L7 12 L15 19",
    next: "M9 5 L17 12 L9 19",
    play: "M8 5 L19 12 L8 19 z",
    pause: "M8 5 V19 M16 5 V19",
  };
  /** How far a finger must travel sideways to turn a step, in pixels. */
  const SWIPE = 40;
  const calm = matchMedia("(prefers-reduced-motion: reduce)");

  /** @param {keyof typeof ICONS} name */
  const icon = (name) =>
    svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

  class Player {
    index = 0;
    width = 0;
    /** The timer of the next step, while it plays. */
    timer = 0;

    stage = html("div", { class: "stage" });
    sentence = html("div", { class: "sentence", "aria-live": "polite", "aria-atomic": "true" });
    still = html("div", { class: "still" });
    back = html(
      "button",
      { type: "button", class: "back", "aria-label": "Previous step" },
      icon("back"),
    );
    next = html(
      "button",
      { type: "button", class: "next", "aria-label": "Next step" },
      icon("next"),
    );
    play = html("button", { type: "button", class: "play", "aria-label": "Play" }, icon("play"));
    slider = /** @type {HTMLInputElement} */ (
      html("input", { type: "range", min: 1, "aria-label": "Step" })
    );
    counter = html("span", { class: "counter", "aria-hidden": "true" });

    /** @param {HTMLElement} figure */
    constructor(figure) {
      const view = Figures.views.get(figure.dataset.view ?? "");
      const [list, script] = [figure.querySelector("ol"), figure.querySelector("script")];
      if (!view || !list || !script)
        throw new Error(`The figure "${figure.dataset.view}" has no view or no trace`);
      this.figure = figure;
      this.view = view;
      this.sentences = [...list.children];
      /** @type {{ scene: unknown, states: unknown[] }} */
      this.trace = JSON.parse(script.textContent);
      this.last = this.trace.states.length - 1;
      this.slider.max = String(this.last + 1);

      const controls = html(
        "div",
        { class: "controls" },
        this.back,
        this.next,
        this.slider,
        this.counter,
        this.play,
      );
      const label = "A figure in steps. The arrow keys move through it.";
      this.screen = html("div", {
        class: "screen",
        tabindex: 0,
        role: "group",
        "aria-label": label,
      });
      this.screen.append(this.stage, this.sentence, controls);
      list.replaceWith(this.screen, this.still);

      figure.classList.toggle("on-paper", /\/print(\.html)?$/.test(location.pathname));
      this.drawStill(Number(figure.dataset.still ?? this.last + 1) - 1);
      this.listen();
      this.fit();
      new ResizeObserver(() => requestAnimationFrame(() => this.fit())).observe(figure);
    }

    /**
     * @param {number} index
     * @param {number} width
     */
    draw(index, width) {
      const { scene, states } = this.trace;
      return this.view({
        scene,
        states,
        index,
        width,
        state: states[index],
        before: states[Math.max(index - 1, 0)],
      });
    }

    /** @param {number} index */
    say(index) {
      return html("p", {}, [...(this.sentences[index]?.cloneNode(true).childNodes ?? [])]);
    }

    /** @param {number} index */
    drawStill(index) {
      const sentence = this.say(index);
      sentence.prepend(html("b", {}, `Step ${index + 1} of ${this.last + 1}. `));
      const stage = html("div", { class: "stage" }, this.draw(index, 640));
      this.still.append(stage, html("div", { class: "sentence" }, sentence));
    }

    /** Makes room for the tallest step, so that the buttons stay under the reader's finger. */
    fit() {
      const width = this.stage.clientWidth;
      if (width === this.width || width === 0) return;
      this.width = width;
      this.stage.replaceChildren(...this.sentences.map((_, index) => this.draw(index, width)));
      this.sentence.replaceChildren(...this.sentences.map((_, index) => this.say(index)));
      for (const part of [this.stage, this.sentence]) {
        part.style.minHeight = "";
        part.style.minHeight = `${Math.ceil(part.getBoundingClientRect().height)}px`;
      }
      this.show();
    }

    show() {
      this.stage.replaceChildren(this.draw(this.index, this.width));
      this.sentence.replaceChildren(this.say(this.index));
      this.slider.value = String(this.index + 1);
      this.counter.textContent = `${this.index + 1} / ${this.last + 1}`;
      // A button that was really disabled would drop the focus, and the next arrow key would turn the page.
      this.back.ariaDisabled = String(this.index === 0);
      this.next.ariaDisabled = String(this.index === this.last);
    }

    /** @param {number} index */
    go(index) {
      const [from, to] = [this.index, Math.min(Math.max(index, 0), this.last)];
      if (to === from) return;
      const places = placesIn(this.stage);
      this.index = to;
      this.show();
      if (!calm.matches && Math.abs(to - from) === 1) glide(this.stage, places, to > from);
    }

    /**
     * Goes where the reader asked, and stays there.
     * @param {number} index
     */
    turn(index) {
      this.setPlaying(false);
      this.go(index);
    }

    /** @param {boolean} playing */
    setPlaying(playing) {
      clearTimeout(this.timer);
      // Each step stays for as long as its sentence takes to read.
      const stay = 900 + 40 * this.sentence.textContent.length;
      const advance = () => {
        this.go(this.index + 1);
        this.setPlaying(this.index < this.last);
      };
      this.timer = playing ? window.setTimeout(advance, stay) : 0;
      this.play.ariaLabel = playing ? "Pause" : "Play";
      this.play.replaceChildren(icon(playing ? "pause" : "play"));
    }

    toggle() {
      if (!this.timer && this.index === this.last) this.go(0);
      this.setPlaying(!this.timer);
    }

    listen() {
      this.back.addEventListener("click", () => this.turn(this.index - 1));
      this.next.addEventListener("click", () => this.turn(this.index + 1));
      this.play.addEventListener("click", () => this.toggle());
      this.slider.addEventListener("input", () => this.turn(this.slider.valueAsNumber - 1));

      this.screen.addEventListener("keydown", (event) => {
        if (event.altKey || event.ctrlKey || event.metaKey) return;
        /** @type {Record<string, number>} */
        const targets = {
          ArrowLeft: this.index - 1,
          ArrowRight: this.index + 1,
          Home: 0,
          End: this.last,
        };
        const target = targets[event.key];
        if (target !== undefined) this.turn(target);
        else if (event.key === " " && !(event.target instanceof HTMLButtonElement)) this.toggle();
        else return;
        event.preventDefault();
        event.stopPropagation(); // mdBook turns the page on an arrow key.
      });

      /** @type {Touch | undefined} */
      let start;
      /** @param {TouchEvent} event */
      const press = (event) => {
        event.stopPropagation(); // mdBook opens its sidebar on a swipe.
        start =
          event.touches.length === 1 && event.target !== this.slider ? event.touches[0] : undefined;
      };
      this.screen.addEventListener("touchstart", press, { passive: true });
      this.screen.addEventListener("touchmove", (event) => event.stopPropagation(), {
        passive: true,
      });
      this.screen.addEventListener("touchend", ({ changedTouches: [end] }) => {
        if (!start || !end) return;
        const [across, down] = [end.clientX - start.clientX, end.clientY - start.clientY];
        if (Math.abs(across) > Math.max(SWIPE, 2 * Math.abs(down)))
          this.turn(this.index - Math.sign(across));
      });
    }
  }

  /**
   * Where each element that has a `data-key` is now.
   * @param {Element} stage
   */
  function placesIn(stage) {
    const keyed = [...stage.querySelectorAll("[data-key]")];
    return new Map(
      keyed.map((element) => [element.getAttribute("data-key"), element.getBoundingClientRect()]),
    );
  }

  /**
   * Slides each element from where its key was, or, going forward, from where its `data-from` was.
   * @param {Element} stage
   * @param {Map<string | null, DOMRect>} places
   * @param {boolean} forward
   */
  function glide(stage, places, forward) {
    const moves = [...stage.querySelectorAll("[data-key], [data-from]")].flatMap((element) => {
      const was =
        (forward && places.get(element.getAttribute("data-from"))) ||
        places.get(element.getAttribute("data-key"));
      if (!was) return [];
      const now = element.getBoundingClientRect();
      const scale = element instanceof SVGGraphicsElement ? (element.getScreenCTM()?.a ?? 1) : 1;
      return [{ element, x: (was.x - now.x) / scale, y: (was.y - now.y) / scale }];
    });
    for (const { element, x, y } of moves.filter((move) => Math.hypot(move.x, move.y) >= 1)) {
      element.animate(
        { translate: [`${x}px ${y}px`, "0 0"] },
        { duration: 450, easing: "ease-in-out" },
      );
    }
  }

  // By then every view has been loaded, in whatever order.
  document.addEventListener("DOMContentLoaded", () => {
    for (const figure of document.querySelectorAll("figure.moving")) {
      if (figure instanceof HTMLElement) new Player(figure);
    }
  });
}
