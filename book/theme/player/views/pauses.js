// Several runs' pauses against time, all to one scale, and a stretch of one run magnified.
"use strict";

{
  const { svg, classes } = Figures;

  /**
   * @typedef {[start: number, end: number]} Span In milliseconds.
   * @typedef {object} Run
   * @property {string} name
   * @property {[Span, kind: string][]} pauses
   * @property {[Span, name: string][]} phases The collector's concurrent work.
   */

  /** @type {Record<string, string>} */
  const COLOURS = { young: "blue", full: "red", mixed: "amber", cycle: "purple" };
  const [TALLEST, LANE] = [50, 64];

  const length = (/** @type {Span} */ [start, end]) => end - start;
  const lastOf = (/** @type {Run} */ run) => run.pauses[run.pauses.length - 1][0][1];
  const longestOf = (/** @type {Run} */ run) =>
    Math.max(...run.pauses.map(([span]) => length(span)));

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
      svg("text", { class: "small green", x: 0, y: top + 12 }, "the program: running, or stopped"),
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
    const paused = (/** @type {Run} */ run) =>
      run.pauses.reduce((sum, [span]) => sum + length(span), 0);
    /** @type {[string, (run: Run) => number][]} */
    const columns = [
      ["longest", longestOf],
      ["all pauses", paused],
      ["whole run", lastOf],
    ];
    const right = (/** @type {number} */ column) =>
      60 + ((column + 1) * (Math.min(width, 400) - 60)) / columns.length;
    return [
      ...columns.map(([name], at) =>
        svg("text", { class: "small muted end", x: right(at), y: top + 12 }, name),
      ),
      ...runs.flatMap((run, row) => {
        const y = top + 30 + 17 * row;
        const cells = columns.map(([, measure], at) =>
          svg("text", { class: "small end", x: right(at), y }, `${Math.round(measure(run))} ms`),
        );
        return [svg("text", { class: "small bold", x: 0, y }, run.name), ...cells];
      }),
    ];
  }

  /** @type {View<Run[], { run: number, window: Span } | null>} */
  const view = ({ scene: runs, state, width: room }) => {
    const width = Math.min(room, 760);
    const [duration, longest] = [Math.max(...runs.map(lastOf)), Math.max(...runs.map(longestOf))];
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
        svg("path", { class: "line muted", d: `M0 ${base}H${x(lastOf(run))}` }),
        bars,
        svg("text", { class: "bold end halo", x: width, y: base - 28 }, run.name),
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
