// Eden, the survivor spaces and the old generation, with each object's name and age.
"use strict";

{
  const { svg, classes } = Figures;

  /**
   * @typedef {{ id: number, name: string | null, age: number, alive: boolean }} Thing
   */

  /** Each space's name and colour, the row that it is in, and how many cells in. */
  const SPACES = [
    { name: "Eden", colour: "green", row: 0, indent: 0 },
    { name: "survivor 0", colour: "amber", row: 0, indent: 6.3 },
    { name: "survivor 1", colour: "amber", row: 0, indent: 9.6 },
    { name: "old generation", colour: "blue", row: 1, indent: 0 },
  ];
  const [ACROSS, HEIGHT, ROW] = [12.6, 46, 86];

  /** @type {View<{ cells: number[] }, Thing[][]>} */
  const view = ({ scene, state, width: room }) => {
    const width = Math.min(room, 680);
    const unit = (width - 2) / ACROSS;

    const spaces = SPACES.flatMap(({ name, colour, row, indent }, index) => {
      const [left, top] = [1 + indent * unit, 20 + row * ROW];
      const things = state[index].map((it, place) => {
        const [x, middle] = [left + place * unit + 2, left + (place + 0.5) * unit];
        const age = unit > 44 ? `age ${it.age}` : it.age;
        return svg(
          "g",
          { class: it.alive ? colour : "muted", "data-key": it.id },
          svg("rect", {
            class: it.alive ? "box thick" : "outline dashed",
            x,
            y: top + 3,
            width: unit - 4,
            height: HEIGHT - 6,
            rx: 3,
          }),
          svg(
            "text",
            { class: classes("middle", it.alive && "bold"), x: middle, y: top + 21 },
            it.name,
          ),
          it.alive &&
            index < 3 &&
            svg("text", { class: "small middle", x: middle, y: top + 37 }, age),
          !it.alive &&
            svg(
              "text",
              { class: "small middle", x: middle, y: top + 37 },
              unit > 44 ? "dead" : "×",
            ),
        );
      });
      return [
        svg("text", { class: `small bold ${colour}`, x: left, y: top - 6 }, name),
        svg("rect", {
          class: `outline ${colour}`,
          x: left,
          y: top,
          width: scene.cells[index] * unit,
          height: HEIGHT,
          rx: 4,
        }),
        ...things,
      ];
    });
    const viewBox = `0 0 ${width} ${22 + ROW + HEIGHT}`;
    return svg(
      "svg",
      { viewBox, style: `max-width: ${width}px`, role: "img", "aria-label": "The generations" },
      spaces,
    );
  };

  Figures.views.set("generations", view);
}
