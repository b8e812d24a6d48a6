// Search, over the index that `tool/search.rs` writes. Plain mdBook brings its own instead.
"use strict";

/** @type {Map<string, PromiseWithResolvers<unknown>>} */
const searchPieces = new Map();

/**
 * What each piece of the index calls when it has loaded.
 * @param {string} name
 * @param {unknown} data
 */
// biome-ignore lint/correctness/noUnusedVariables: the pieces call it
function searchPiece(name, data) {
  searchPieces.get(name)?.resolve(data);
}

if (!document.querySelector("#mdbook-search-toggle")) {
  /** @typedef {[path: string, title: string, parent: string | null]} PageEntry */
  /** @typedef {{ page: number, id: string, heading: string, size: number }} Section */

  const MOST_RESULTS = 12;

  /** @param {string} name */
  const load = (name) => {
    const known = searchPieces.get(name);
    if (known) return known.promise;
    const piece = Promise.withResolvers();
    searchPieces.set(name, piece);
    const script = document.createElement("script");
    script.src = `${path_to_root}search/${name}.js`;
    script.onerror = () => {
      searchPieces.delete(name);
      piece.reject(new Error("The index could not be loaded."));
    };
    document.head.append(script);
    return piece.promise;
  };

  /**
   * The words of a query. A plural is cut short, so that it also finds its singular.
   * @param {string} query
   */
  const termsOf = (query) =>
    (query.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).map((word) =>
      word.replace(/(?<=\w{3})(ies|(?<=ss)es|(?<![sui])s)$/, ""),
    );

  /**
   * Each section with a word that starts with `term`, and its score by the BM25 formula.
   * @param {string} term
   * @param {Section[]} sections
   */
  const scoresFor = async (term, sections) => {
    const initial = term.match(/^[a-z]/)?.[0] ?? "_";
    const words = /** @type {Record<string, number[]>} */ (await load(`words-${initial}`));
    /** @type {Map<number, number>} */
    const counts = new Map();
    for (const [word, places] of Object.entries(words)) {
      if (!word.startsWith(term)) continue;
      const likeness = word.length <= term.length + 1 ? 1 : 0.4;
      for (let at = 0; at < places.length; at += 2) {
        counts.set(places[at], (counts.get(places[at]) ?? 0) + places[at + 1] * likeness);
      }
    }
    const rarity = Math.log(1 + sections.length / counts.size);
    const usualSize = sections.reduce((sum, { size }) => sum + size, 0) / sections.length;
    for (const [section, count] of counts) {
      const damping = 2 + (2 * sections[section].size) / usualSize;
      counts.set(section, (rarity * count) / (count + damping));
    }
    return counts;
  };

  /**
   * The stretch of `text` that has most of the terms, with each of them marked.
   * @param {string} text
   * @param {string[]} terms These are only letters and digits, so they are safe in a pattern.
   */
  const teaser = (text, terms) => {
    const pattern = new RegExp(`(${terms.join("|")})`, "giu");
    let [best, most] = [text.slice(0, 190), 0];
    for (const { index } of text.matchAll(pattern).take(50)) {
      const start = index < 60 ? 0 : text.lastIndexOf(" ", index - 50) + 1;
      const stretch = (start ? "… " : "") + text.slice(start, index + 140);
      const found = terms.filter((term) => stretch.toLowerCase().includes(term)).length;
      if (found > most) [best, most] = [stretch, found];
    }
    const shown = text.endsWith(best.slice(2)) ? best : best.replace(/ \S*$/, " …");
    return shown.split(pattern).map((part, at) => (at % 2 ? element("mark", {}, part) : part));
  };

  /**
   * How many sections have all the terms, and a list item for each of the best.
   * @param {string[]} terms
   * @returns {Promise<[number, HTMLElement[]]>}
   */
  const search = async (terms) => {
    const [pages, sections] = /** @type {[PageEntry[], Section[]]} */ (await load("contents"));
    const scores = await Promise.all(terms.map((term) => scoresFor(term, sections)));
    /** @param {number} section */
    const total = (section) => scores.reduce((sum, each) => sum + (each.get(section) ?? 0), 0);
    const found = [...scores[0].keys()]
      .filter((section) => scores.every((each) => each.has(section)))
      .sort((a, b) => total(b) - total(a));
    const items = found.slice(0, MOST_RESULTS).map(async (number) => {
      const { page, id, heading } = sections[number];
      const [path, title, parent] = pages[page];
      const texts = /** @type {Record<number, string>} */ (await load(`text-${page}`));
      const place = [parent, title].filter((name) => name && name !== heading).join(" › ");
      const link = element(
        "a",
        { href: `${path_to_root}${path}#${id}` },
        element("small", {}, place),
        element("strong", {}, heading),
        element("span", {}, ...teaser(texts[number], terms)),
      );
      return element("li", {}, link);
    });
    return [found.length, await Promise.all(items)];
  };

  const input = element("input", {
    type: "search",
    placeholder: "Search the book",
    ariaLabel: "Search the book",
  });
  const summary = element("p", { role: "status" });
  const results = element("ol");
  const dialog = element("dialog", { className: "search" }, input, summary, results);
  document.body.append(dialog);

  const update = async () => {
    const query = input.value;
    const terms = termsOf(query);
    try {
      const [count, items] = terms.length > 0 ? await search(terms) : [0, []];
      if (query !== input.value) return;
      results.replaceChildren(...items);
      const some = count > items.length ? `The best ${items.length} of ` : "";
      const sections = count === 1 ? "section" : "sections";
      summary.textContent = terms.length > 0 ? `${some}${count || "No"} ${sections}` : "";
    } catch (error) {
      summary.textContent = /** @type {Error} */ (error).message;
    }
  };
  let pause = 0;
  input.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(update, 120);
  });

  dialog.addEventListener("keydown", (event) => {
    event.stopPropagation(); // mdBook turns the page on an arrow key.
    /** @type {HTMLElement[]} */
    const stops = [input, ...results.querySelectorAll("a")];
    const at = stops.indexOf(/** @type {HTMLElement} */ (document.activeElement));
    if (event.key === "ArrowDown") stops[at + 1]?.focus();
    else if (event.key === "ArrowUp") stops[at - 1]?.focus();
    else if (event.key === "Enter" && at === 0 && !event.isComposing) stops[1]?.click();
    else if (event.key === "Escape") dialog.close();
    else return;
    event.preventDefault();
  });
  // A click on the backdrop counts as one on the dialog. A link may lead to this very page.
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || (target instanceof Element && target.closest("a"))) dialog.close();
  });

  const show = () => {
    dialog.showModal();
    input.select();
  };
  const button = menuButton("Search (/)", "M10 10l4.5 4.5M11.5 6.5a5 5 0 1 1-10 0 5 5 0 0 1 10 0");
  button.addEventListener("click", show);
  document.querySelector(".left-buttons")?.append(button);
  document.addEventListener("keydown", (event) => {
    const isTyping =
      event.target instanceof Element && event.target.matches("input, textarea, select");
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
    if (["/", "s"].includes(event.key) && isPlain && !isTyping) {
      event.preventDefault();
      show();
    }
  });
}
