// What `cargo book serve` adds to each page: buttons that run its code, and reloading.

import { addPanel } from "./panel.js";
import { takeToken } from "./server.js";

takeToken();

for (const box of document.querySelectorAll("[data-tasks]")) {
  addPanel(box, JSON.parse(box.getAttribute("data-tasks") ?? ""));
}

// Reloading would stop whatever runs, so it waits.
const version = document.querySelector("script[data-version]")?.getAttribute("data-version");
setInterval(async () => {
  if (document.hidden) return;
  const answer = fetch(`/version${location.pathname}`).then((response) => response.text());
  const latest = await answer.catch(() => version);
  if (latest !== version && !document.querySelector(".runner.running")) location.reload();
}, 500);
