// What the book adds to mdBook's pages: two more languages, commands to copy, a link to the Rust
// Playground, and a button that prints a chapter.
"use strict";

/**
 * A new element. Strings among its children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * A button for the menu bar.
 * @param {string} title
 * @param {string} icon An SVG path, 16 units square.
 */
function menuButton(title, icon) {
  const innerHTML = `<svg class="line-icon" viewBox="0 0 16 16"><path d="${icon}"/></svg>`;
  return element("button", { className: "icon-button", title, ariaLabel: title, innerHTML });
}

// The output of `javap -c`, and the assembler's input.
hljs.registerLanguage("bytecode", () => ({
  contains: [
    hljs.C_LINE_COMMENT_MODE,
    hljs.QUOTE_STRING_MODE,
    { className: "symbol", begin: /#\d+/ },
    { className: "meta", begin: /^ *\w+:(?=\s|$)/ },
    { className: "keyword", begin: /(?<=^ *(?:\w+: +)?)\.?[a-z][a-z0-9_]*(?=\s|$)/ },
    { className: "number", begin: /(?<![\w$])-?\d[\d.]*\b/ },
  ],
}));

// Commands after a `$ ` prompt; everything else is their output.
hljs.registerLanguage("console", () => ({
  contains: [{ className: "command", begin: /^\$ /, end: /(?<!\\)$/ }],
}));

for (const block of document.querySelectorAll("code.language-bytecode, code.language-console")) {
  block.replaceChildren(block.textContent); // Drops the markup of mdBook's first attempt.
  hljs.highlightBlock(block);
}

// mdBook's Copy button asks this function for its text. From a session, that is only the commands.
{
  const wholeText = playground_text;
  globalThis.playground_text = (block, hidden) => {
    const commands = [...block.querySelectorAll(".hljs-command")];
    if (commands.length === 0) return wholeText(block, hidden);
    return commands.map((command) => command.textContent.slice("$ ".length)).join("\n");
  };
  for (const button of document.querySelectorAll("pre:has(.hljs-command) .clip-button")) {
    Object.assign(button, { title: "Copy the command", ariaLabel: "Copy the command" });
  }
}

for (const block of document.querySelectorAll("pre > code.language-rust:not(.ignore)")) {
  const href = `https://play.rust-lang.org/?edition=2024&code=${encodeURIComponent(block.textContent)}`;
  const properties = { className: "playground-link", href, target: "_blank", rel: "noopener" };
  block.parentElement?.after(element("a", properties, "Run and edit in the Rust Playground"));
}

// A chapter has all its pages in one, beside its first. Plain mdBook has a button of its own.
if (!document.querySelector("#print-button")) {
  const first = new URL("index.html", location.href).href;
  const links = [...document.querySelectorAll("a")].filter((link) => link.closest(".chapter"));
  const isChapter = path_to_root !== "" && links.some((link) => link.href === first);
  const button = menuButton(
    isChapter ? "Print this chapter" : "Print this page",
    "M4 5.5v-4h8v4M4 12H1.5V5.5h13V12H12M4 9.5h8v5H4z",
  );
  const isWhole = location.pathname.endsWith("/print.html");
  button.onclick = () => (isChapter && !isWhole ? location.assign("print.html?now") : print());
  document.querySelector(".right-buttons")?.append(button);
  if (isWhole && location.search === "?now") addEventListener("load", () => print());
}
