// What the book adds to mdBook's pages: two more languages, and a link to the Rust Playground.
"use strict";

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

for (const block of document.querySelectorAll("pre > code.language-rust:not(.ignore)")) {
  const link = document.createElement("a");
  link.className = "playground-link";
  link.textContent = "Run and edit in the Rust Playground";
  link.href = `https://play.rust-lang.org/?edition=2024&code=${encodeURIComponent(block.textContent)}`;
  link.target = "_blank";
  link.rel = "noopener";
  block.parentElement?.after(link);
}
