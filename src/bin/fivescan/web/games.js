// The list of games.

import { ask, later, queryText, request } from "./api.js";
import { counted, fill, heading, html, resultText, table, thousands } from "./dom.js";
import { filterForm } from "./filters.js";
import { address, filtersOf, go, selection } from "./route.js";

const PAGE = 50;

/** @type {import("./route.js").View} */
export function gamesView(params, signal) {
  const { sort, descending } = params;
  const offset = (Math.max(1, Math.floor(Number(params.page)) || 1) - 1) * PAGE;
  const list = later("Looking for games…", async () => {
    const query = { ...selection(params), sort, descending, offset, limit: PAGE };
    const { total, games } = await ask("games", query, { signal });
    if (total === 0) return [noGames()];
    const count = html("p", { role: "status" }, html("b", {}, counted(total, "game")));
    const outcome = html("div", { id: "download" });
    const bar = html("div", { class: "spread" }, count, downloads(params, outcome));
    return [bar, outcome, gameTable(games, params, true), pager(params, offset / PAGE + 1, Math.ceil(total / PAGE))];
  });
  return [html("h1", {}, "Games"), filterForm("games", params, { sort, descending }), list];
}

export const noGames = () =>
  html(
    "p",
    { class: "empty", role: "status" },
    "No game passes this filter. Names must be whole, as the standings have them.",
  );

/**
 * Saves a file, and says what it leaves out. A plain link would show neither that nor a refusal.
 * @param {import("./api.js").Query} query
 */
async function save(query) {
  const response = await request("download", query, {});
  const href = URL.createObjectURL(await response.blob());
  const name = `games.${query.format}`;
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
  const leftOut = response.headers.get("fivescan-left-out");
  return [leftOut && html("p", { role: "alert" }, `${name} leaves out: ${leftOut}. The record file keeps everything.`)];
}

/**
 * @param {import("./route.js").Params} params
 * @param {HTMLElement} outcome Where to say how a download went.
 */
function downloads(params, outcome) {
  const links = Object.entries({ sgf: "SGF", csv: "CSV", five: "Record file" }).map(([format, name]) => {
    const query = { ...selection(params), format };
    const link = html("a", { class: "button", href: `/api/download${queryText(query)}`, download: true }, name);
    link.addEventListener("click", (event) => {
      event.preventDefault();
      const progress = later("Writing the file…", () => save(query));
      fill(outcome, progress);
    });
    return link;
  });
  return html("p", { class: "actions" }, html("span", { class: "dim" }, "Download"), ...links);
}

/**
 * @param {import("./answers.js").Row[]} games
 * @param {import("./route.js").Params} params
 * @param {boolean} isWhole Whether it has every column, and can be sorted.
 */
export function gameTable(games, params, isWhole) {
  const sortable = (/** @type {string} */ title, /** @type {string} */ sort, kind = "") => {
    if (!isWhole) return heading(title, kind);
    const way = params.descending ? "descending" : "ascending";
    const descending = params.sort === sort && !params.descending ? "true" : null;
    const href = address("games", { ...filtersOf(params), sort, descending });
    const cell = heading(html("a", { href, id: `sort-${sort}` }, title), kind);
    if (params.sort === sort) cell.ariaSort = way;
    return cell;
  };
  const headings = [
    heading("Game"),
    sortable("Black", "black", "text"),
    sortable("White", "white", "text"),
    heading("Result"),
    sortable("Moves", "plies"),
  ];
  if (isWhole) {
    headings.push(
      heading("Opening", "text"),
      sortable("Date", "date"),
      sortable("Event", "event", "text"),
      heading("Findings", "text"),
    );
  }
  const rows = games.map((game) => {
    const href = address("game", { ...filtersOf(params), id: game.id, ply: game.match_ply });
    const cells = [
      html("th", { scope: "row" }, html("a", { href, id: `game-${game.id}` }, thousands(game.id + 1))),
      html("td", { class: "text player" }, game.black_player ?? "–"),
      html("td", { class: "text player" }, game.white_player ?? "–"),
      html("td", {}, game.disputed ? "disputed" : resultText(game.result)),
      html("td", {}, game.plies ?? "–"),
      html("td", { class: "text" }, game.opening),
      html("td", {}, game.date),
      html("td", { class: "text" }, game.event),
      html("td", { class: "text" }, ...game.findings.flatMap((code) => [html("em", {}, code), " "])),
    ];
    return html("tr", {}, ...cells.slice(0, headings.length));
  });
  return table("Games", headings, rows, "linked");
}

/**
 * @param {import("./route.js").Params} params
 * @param {number} page
 * @param {number} pages
 */
function pager(params, page, pages) {
  const link = (/** @type {string} */ name, /** @type {number} */ to) => {
    const href = to >= 1 && to <= pages && to !== page && address("games", { ...params, page: to });
    return html("a", { class: "button", id: `${name}-page`, href }, name);
  };
  const number = html("input", { id: "page", type: "number", min: 1, max: pages, value: page, required: true });
  const jump = html("form", {}, html("label", {}, "Page ", number, ` of ${thousands(pages)}`));
  jump.addEventListener("submit", (event) => {
    event.preventDefault();
    go("games", { ...params, page: number.value });
  });
  const links = [link("Previous", Math.min(pages, page - 1)), jump, link("Next", page + 1), link("Last", pages)];
  return html("nav", { class: "actions pager", "aria-label": "Pages" }, ...links);
}
