// The served page: its tabs, and the view that the address names.

import { h } from "fivescan/common/dom.js";
import { address, start } from "fivescan/common/page.js";
import { capital, counted } from "fivescan/common/words.js";
import { askAgain, asking, awaited, load } from "fivescan/served/api.js";
import { explorerView } from "fivescan/served/explorer.js";
import { filesView, upload } from "fivescan/served/files.js";
import { dropped } from "fivescan/served/folders.js";
import { gameView } from "fivescan/served/game.js";
import { gamesView } from "fivescan/served/games.js";
import { treeView } from "fivescan/served/openings.js";
import { patternView } from "fivescan/served/pattern.js";
import { puzzlesView } from "fivescan/served/puzzles.js";
import { playerView, standingsView } from "fivescan/served/standings.js";

/** @import { Page, Params } from "fivescan/common/types.js" */
/** @import { Contents } from "./answers.js" */

const TABS = {
  games: gamesView,
  explorer: explorerView,
  tree: treeView,
  pattern: patternView,
  standings: standingsView,
  puzzles: puzzlesView,
  files: filesView,
};
const VIEWS = new Map(Object.entries({ ...TABS, game: gameView, player: playerView }));

let shownView = "";
/** @type {Contents | undefined} */
let contents;

/** @param {Contents} progress */
function reading({ reading: file }) {
  const words = file ? `Reading ${file.name}: ${counted(file.records, "record")}` : "Reading";
  const bar = h("progress", { ...(typeof file?.share === "number" && { value: file.share }) });
  return h("label", { class: "empty" }, words, bar);
}

/**
 * Until the command's inputs have been read it is their progress, and without any record it is the files.
 * @param {string} view
 * @param {Params} params
 * @returns {Page}
 */
function pageOf(view, params) {
  const asked = load("files", {});
  if (asked.answer && asked.answer !== contents && !asked.answer.ready) setTimeout(askAgain, 200);
  contents = asked.answer ?? contents;
  if (!contents?.ready)
    return {
      title: "Reading",
      content: contents && !asked.error ? reading(contents) : awaited(asked, "Opening…", reading),
    };
  const make = contents.records > 0 ? VIEWS.get(view) : filesView;
  return make?.(params) ?? { title: "No such page", content: h("h1", {}, "There is no such page") };
}

/** @param {string} view */
function header(view) {
  const chosen = { game: "games", player: "standings" }[view] ?? view;
  const tab = (/** @type {string} */ name) =>
    h("a", { key: name, href: address(name), "aria-current": name === chosen && "page" }, capital(name));
  const brand = h(
    "span",
    { class: "brand" },
    h("img", { src: "/served/icon.svg", alt: "", width: 28, height: 28 }),
    "fivescan",
  );
  return h("header", {}, brand, h("nav", { class: "tabs", "aria-label": "Views" }, Object.keys(TABS).map(tab)));
}

// The token has become a cookie. In the address, it would go along with every link that is copied.
history.replaceState(history.state, "", location.pathname + location.hash);

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const uploads = event.dataTransfer ? dropped(event.dataTransfer) : [];
  if (uploads.length === 0) return;
  event.preventDefault();
  upload(uploads);
});

start((named, params) => {
  const view = named || "games";
  const page = asking(() => pageOf(view, params), view !== shownView);
  shownView = view;
  return {
    ...page,
    title: `${page.title} · fivescan`,
    content: [header(view), h("main", { key: view, tabindex: -1 }, page.content)],
  };
});
