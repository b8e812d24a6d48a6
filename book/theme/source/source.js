// A source file's page: the theme that the reader chose for the book, and highlighting.
"use strict";

{
  let theme = matchMedia("(prefers-color-scheme: dark)").matches ? "navy" : "light";
  try {
    theme = localStorage.getItem("mdbook-theme") ?? theme;
  } catch {
    // A browser that keeps nothing has no choice to remember.
  }
  document.documentElement.className = `js ${theme}`;
  addEventListener("DOMContentLoaded", () => {
    for (const code of document.querySelectorAll("code")) hljs.highlightBlock(code);
  });
}
