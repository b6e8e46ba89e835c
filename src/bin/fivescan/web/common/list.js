// A list of games, a page at a time.

import { h } from "fivescan/common/dom.js";
import { changed, go } from "fivescan/common/page.js";
import { form, linkButton, name } from "fivescan/common/parts.js";
import { FROM_THE_START } from "fivescan/common/selection.js";
import { table } from "fivescan/common/table.js";
import { placeInFile, resultText, thousands } from "fivescan/common/words.js";

/** @import { Listed } from "./data.js" */
/** @import { Column, Params, Query } from "./types.js" */

export const PAGE_LENGTH = 50;

/**
 * How many games come before the page that the address names.
 * @param {Params} params
 */
export const offsetOf = (params) => (Math.max(1, Math.floor(Number(params.page)) || 1) - 1) * PAGE_LENGTH;

/**
 * The length of the folders that all these games' files are in.
 * @param {Listed[]} games
 */
function sharedFolders(games) {
  const first = games[0]?.source ?? "";
  const ends = [...first.matchAll(/[/\\]/g)].map(({ index }) => index + 1);
  return ends.findLast((end) => games.every(({ source }) => source?.startsWith(first.slice(0, end)))) ?? 0;
}

/**
 * The columns of which any of the games has something.
 * @template {Listed} Game
 * @param {Game[]} games
 * @param {(game: Game) => string} addressOf
 * @param {number} offset
 * @returns {Column<Game>[]}
 */
export function gameColumns(games, addressOf, offset = 0) {
  const folders = sharedFolders(games);
  const words = (/** @type {string | null} */ text) => text && name(text);
  /** @type {Column<Game>[]} */
  const columns = [
    {
      title: "No.",
      kind: "head",
      cell: (game, place) => h("a", { href: addressOf(game) }, thousands(offset + place + 1)),
    },
    { title: "Black", kind: "text", sort: "black", cell: (game) => words(game.black_player) },
    { title: "White", kind: "text", sort: "white", cell: (game) => words(game.white_player) },
    { title: "Result", cell: resultText },
    { title: "Moves", sort: "plies", cell: (game) => game.plies },
    { title: "Opening", kind: "text", cell: (game) => game.opening },
    { title: "Date", sort: "date", cell: (game) => game.date },
    { title: "Round", cell: (game) => game.round },
    { title: "Event", kind: "text", sort: "event", cell: (game) => words(game.event) },
    {
      title: "Findings",
      kind: "text",
      cell: (game) => game.findings[0] && game.findings.map((code) => [h("em", {}, code), " "]),
    },
    {
      title: "File",
      kind: "text dim",
      cell: (game) => words(game.source && placeInFile(game, game.source.slice(folders))),
    },
  ];
  return columns.filter(({ cell }) => games.some((game) => (cell(game, 0) ?? null) !== null));
}

/**
 * One page of games, which come sorted as the address says.
 * @template {Listed} Game
 * @param {Game[]} games
 * @param {number} total
 * @param {Params} params
 * @param {(game: Game) => string} addressOf
 */
export function gamePage(games, total, params, addressOf) {
  const offset = offsetOf(params);
  const [page, pages] = [offset / PAGE_LENGTH + 1, Math.ceil(total / PAGE_LENGTH)];
  const toPage = (/** @type {number} */ number) => changed({ page: number, part: "list" });
  const link = (/** @type {string} */ label, /** @type {number} */ number) =>
    linkButton(label, number >= 1 && number <= pages && number !== page && toPage(number));
  const number = h("input", { name: "page", type: "number", min: 1, max: pages, value: page, required: true });
  const jump = form(
    (typed) => go(toPage(Number(typed.page))),
    {},
    h("label", {}, "Page ", number, ` of ${thousands(pages)}`),
  );
  const links = [link("Previous", Math.min(pages, page - 1)), jump, link("Next", page + 1), link("Last", pages)];
  const options = { kind: "linked", orderIn: "sort", onSort: { page: null } };
  return h(
    "div",
    { id: "list" },
    games.length > 0 && table("Games", gameColumns(games, addressOf, offset), games, options),
    (pages > 1 || page > 1) && h("nav", { class: "actions pager", "aria-label": "Pages" }, links),
  );
}

/**
 * A filter that is set, which a click removes.
 * @param {string} words
 * @param {Query} removal
 */
export const chip = (words, removal) =>
  h("a", { class: "chip", href: changed({ ...FROM_THE_START, ...removal }), "aria-label": `Remove ${words}` }, words);
