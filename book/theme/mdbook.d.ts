// What mdBook's own scripts define before ours run.

/** The way from this page to the top of the book, such as `../`. */
declare const path_to_root: string;

/** What the Copy button of a block of code copies. */
declare var playground_text: (block: Element, hidden?: boolean) => string;

/** highlight.js 10. */
declare const hljs: {
  C_LINE_COMMENT_MODE: object;
  QUOTE_STRING_MODE: object;
  registerLanguage(name: string, define: () => object): void;
  highlightBlock(block: Element): void;
  highlight(language: string, code: string, ignoreIllegals: boolean): { value: string };
};
