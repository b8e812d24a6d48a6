// What a view of a moving figure is, and the few helpers that views draw with.
//
// These are plain scripts that share the name `Figures`, because a browser refuses to load modules
// from a folder.
"use strict";

/**
 * What a view is given.
 * @template Scene, State
 * @typedef {object} Moment
 * @property {Scene} scene What all the steps share.
 * @property {State} state The step to draw.
 * @property {State} before The step before it, to mark what changed. The first step is its own.
 * @property {State[]} states Every step, for a view that draws a history.
 * @property {number} index The step's place in `states`.
 * @property {number} width The room for the drawing, in CSS pixels.
 */

/**
 * Draws one step from nothing.
 * @template Scene, State
 * @typedef {(moment: Moment<Scene, State>) => Element} View
 */

/** @typedef {Record<string, string | number | false | null | undefined>} Attributes */
/** @typedef {Node | string | number | false | null | undefined} Child */

// biome-ignore lint/correctness/noUnusedVariables: the player and the views use it.
const Figures = {
  /**
   * Each view, under the name that a page gives in `data-view`.
   * @type {Map<string, View<any, any>>}
   */
  views: new Map(),

  /**
   * An HTML element. Strings become text, never markup; `false` and `null` become nothing.
   * @param {string} tag
   * @param {Attributes} [attributes]
   * @param {...(Child | Child[])} children
   */
  html(tag, attributes = {}, ...children) {
    return Figures.fill(document.createElement(tag), attributes, children.flat());
  },

  /**
   * The same for an SVG element.
   * @param {string} tag
   * @param {Attributes} [attributes]
   * @param {...(Child | Child[])} children
   */
  svg(tag, attributes = {}, ...children) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    return Figures.fill(element, attributes, children.flat());
  },

  /**
   * A `class` attribute from the names that apply, as in `classes("cell", isNew && "changed")`.
   * @param {...(string | false | null | undefined)} names
   */
  classes(...names) {
    return names.filter(Boolean).join(" ");
  },

  /**
   * Lines of Java, with one of them lit. A narrow figure shows only that one.
   * @param {string[]} lines
   * @param {number} lit
   */
  source(lines, lit) {
    const rows = lines.map((line, at) => {
      const style = `--indent: ${line.length - line.trimStart().length}ch`;
      return Figures.html("div", { class: at === lit && "lit", style }, line.trimStart());
    });
    return Figures.html("div", { class: "source mono" }, rows);
  },

  /**
   * @template {Element} E
   * @param {E} element
   * @param {Attributes} attributes
   * @param {Child[]} children
   */
  fill(element, attributes, children) {
    /** @param {Child} value */
    const given = (value) => value !== false && value !== null && value !== undefined;
    for (const [name, value] of Object.entries(attributes)) {
      if (given(value)) element.setAttribute(name, String(value));
    }
    element.append(
      ...children.filter(given).map((child) => (child instanceof Node ? child : String(child))),
    );
    return element;
  },
};
