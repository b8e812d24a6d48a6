// Several runs' pauses against time, all to one scale, and a stretch of one run magnified.
"use strict";

{
  const { svg, classes } = Figures;

  /**
   * @typedef {[start: number, end: number]} Span In milliseconds.
   * @typedef {object} Run
   * @property {string} name
   * @property {[longest: number, paused: number, whole: number]} totals
   * @property {[Span, kind: string][]} pauses
   * @property {[Span, name: string][]} phases The collector's concurrent work.
   */

  /** @type {Record<string, string>} */
  const COLOURS = { young: "blue", full: "red", mixed: "amber", cycle: "purple" };
  const [TALLEST, LANE] = [50, 64];

  const length = (/** @type {Span} */ [start, end]) => end - start;

  /**
   * What the program and the collector's own thread were doing in a window.
   * @type {(run: Run, window: Span, width: number, top: number) => Element}
   */
  function magnify(run, window, width, top) {
    const x = (/** @type {number} */ time) =>
      width * Math.min(Math.max((time - window[0]) / length(window), 0), 1);
    /** @type {(y: number, style: (name: string) => string, spans: [Span, string][]) => Element[]} */
    const strip = (y, style, spans) =>
      spans
        .filter(([[start, end]]) => end >= window[0] && start <= window[1])
        .map(([[start, end], name]) =>
          svg("rect", {
            class: style(name),
            x: x(start),
            y,
            width: Math.max(x(end) - x(start), 1.5),
            height: 22,
          }),
        );
    const names = run.phases.map(([[start, end], name]) => {
      const fits = x(end) - x(start) > 6.5 * name.length;
      return (
        fits &&
        svg("text", { class: "small middle purple", x: (x(start) + x(end)) / 2, y: top + 75 }, name)
      );
    });
    return svg(
      "g",
      {},
      svg(
        "text",
        { class: "small green", x: 0, y: top + 12 },
        "the program, which runs in the gaps",
      ),
      svg(
        "text",
        { class: "small bold end", x: width, y: top + 12 },
        `${Math.round(length(window))} ms`,
      ),
      svg("rect", { class: "box green", x: 0, y: top + 18, width, height: 22 }),
      strip(top + 18, (kind) => `solid ${COLOURS[kind]}`, run.pauses),
      svg(
        "text",
        { class: "small muted", x: 0, y: top + 55 },
        run.phases.length ? "the collector's own thread" : "no work is concurrent",
      ),
      strip(top + 60, () => "box purple", run.phases),
      names,
    );
  }

  /** @type {(runs: Run[], width: number, top: number) => Element[]} */
  function totals(runs, width, top) {
    const heading = ["", "longest", "all pauses", "whole run"];
    const rows = runs.map(({ name, totals }) => [name, ...totals.map((millis) => `${millis} ms`)]);
    return [heading, ...rows].flatMap((cells, row) =>
      cells.map((text, column) => {
        const [x, y] = [(column * Math.min(width, 420)) / (cells.length - 1), top + 12 + 17 * row];
        return svg(
          "text",
          { class: classes("small", column ? "end" : "bold", !row && "muted"), x, y },
          text,
        );
      }),
    );
  }

  /** @type {View<Run[], { run: number, window: Span } | null>} */
  const view = ({ scene: runs, state, width: room }) => {
    const width = Math.min(room, 760);
    const longest = Math.max(...runs.map((run) => run.totals[0]));
    const duration = Math.max(...runs.map((run) => run.totals[2]));
    const x = (/** @type {number} */ time) => ((width - 2) * time) / duration;

    const lanes = runs.map((run, index) => {
      const base = (index + 1) * LANE - 6;
      const bars = Object.entries(COLOURS).map(([kind, colour]) => {
        const strokes = run.pauses
          .filter((pause) => pause[1] === kind)
          .map(
            ([span]) =>
              `M${x(span[0] + length(span) / 2).toFixed(1)} ${base}v${-Math.max((TALLEST * length(span)) / longest, 0.7).toFixed(1)}`,
          );
        return svg("path", {
          class: classes("line", colour, kind === "full" && "thick"),
          d: strokes.join(""),
        });
      });
      const mark = state?.run === index && state.window;
      return svg(
        "g",
        { class: state && !mark && "faded" },
        mark &&
          svg("rect", {
            class: "box amber",
            x: x(mark[0]),
            y: base - TALLEST - 3,
            width: Math.max(x(length(mark)), 3),
            height: TALLEST + 8,
          }),
        svg("path", { class: "line muted", d: `M0 ${base}H${x(run.totals[2])}` }),
        bars,
        svg("text", { class: "bold end halo", x: width, y: base - 34 }, run.name),
        svg(
          "text",
          { class: "tiny muted end halo", x: width, y: base - 20 },
          `up to ${run.totals[0]} ms`,
        ),
      );
    });

    const axis = runs.length * LANE + 10;
    const step = Math.ceil(duration / 6000);
    const ticks = Array.from({ length: Math.floor((duration * 0.96) / 1000 / step) + 1 }, (_, at) =>
      svg(
        "text",
        { class: classes("tiny muted", at > 0 && "middle"), x: x(1000 * step * at), y: axis },
        `${step * at} s`,
      ),
    );
    const key = Object.entries(COLOURS).map(([kind, colour]) =>
      svg("tspan", { class: colour }, `■ ${kind === "cycle" ? "mark, remark" : kind}\u2003`),
    );
    return svg(
      "svg",
      {
        viewBox: `0 0 ${width} ${axis + 116}`,
        role: "img",
        "aria-label": "The pauses of each run",
      },
      lanes,
      ticks,
      svg("text", { class: "small", x: 0, y: axis + 19 }, key),
      state
        ? magnify(runs[state.run], state.window, width, axis + 30)
        : totals(runs, width, axis + 30),
    );
  };

  Figures.views.set("pauses", view);
}
