// Shows the view that the address names.

import { ask, later } from "./api.js";
import { capital, counted, fill, html } from "./dom.js";
import { explorerView } from "./explorer.js";
import { filesView, upload } from "./files.js";
import { gameView } from "./game.js";
import { gamesView } from "./games.js";
import { patternView } from "./pattern.js";
import { puzzlesView } from "./puzzles.js";
import { address, current, filtersOf } from "./route.js";
import { standingsView } from "./standings.js";

const TABS = new Map(
  Object.entries({
    games: gamesView,
    explorer: explorerView,
    pattern: patternView,
    standings: standingsView,
    puzzles: puzzlesView,
    files: filesView,
  }),
);

const main = document.querySelector("main") ?? document.body;
const tabs = document.querySelector("header nav") ?? document.body;
let leaving = new AbortController();
let hasRecords = false;
let shownView = "";

/**
 * Shows the progress until the command's inputs have been read.
 * @param {HTMLElement} place
 * @param {AbortSignal} signal
 */
async function waitForInputs(place, signal) {
  for (;;) {
    const { ready, reading, records } = await ask("files", {}, { signal });
    if (ready) return records;
    const words = reading ? `Reading ${reading.name}: ${counted(reading.records, "record")}` : "Reading";
    fill(place, html("label", { class: "empty" }, words, html("progress", { value: reading?.share })));
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
}

/**
 * Gives the focus back to the element of the same id once the new view has it, so that a keyboard keeps its place.
 * @param {string} id
 * @param {AbortSignal} signal
 */
function keepFocus(id, signal) {
  const restore = () => document.activeElement === main && document.getElementById(id)?.focus({ preventScroll: true });
  const observer = new MutationObserver(restore);
  observer.observe(main, { childList: true, subtree: true });
  signal.addEventListener("abort", () => observer.disconnect());
  main.focus({ preventScroll: true });
  restore();
}

function show() {
  const { view, params } = current();
  const focused = document.activeElement?.id ?? "";
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const tab = view === "game" ? "games" : view;
  const link = (/** @type {string} */ name) =>
    html("a", { href: address(name, filtersOf(params)), "aria-current": name === tab && "page" }, capital(name));
  fill(tabs, ...[...TABS.keys()].map(link));
  document.title = `${capital(view)} · fivescan`;

  const make = view === "game" ? gameView : TABS.get(view);
  const content = () => make?.(params, signal) ?? [html("h1", {}, "There is no such page")];
  // Until the new content has come, the page keeps its length, and so its place.
  main.style.minHeight = view === shownView ? `${scrollY + innerHeight - main.offsetTop}px` : "";
  if (view !== shownView) scrollTo(0, 0);
  if (hasRecords) {
    fill(main, ...content());
  } else {
    const progress = html("div");
    const first = later("Opening…", async () => {
      hasRecords = (await waitForInputs(progress, signal)) > 0;
      progress.remove();
      return hasRecords ? content() : filesView(params, signal);
    });
    fill(main, first, progress);
  }
  if (shownView) keepFocus(focused, signal);
  shownView = view;
}

// The token has become a cookie. In the address, it would go along with every link that is copied.
history.replaceState(history.state, "", location.pathname + location.hash);
addEventListener("hashchange", show);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0) return;
  event.preventDefault();
  upload(files);
});
show();
