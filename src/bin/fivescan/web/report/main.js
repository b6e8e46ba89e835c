// The report: the statistics, games and players that its file holds.

import { drawing } from "fivescan/common/board.js";
import { h } from "fivescan/common/dom.js";
import { chip, gameColumns, gamePage, offsetOf, PAGE_LENGTH } from "fivescan/common/list.js";
import { playerAddress } from "fivescan/common/names.js";
import { overview } from "fivescan/common/overview.js";
import { address, go, start } from "fivescan/common/page.js";
import { actions, bench, form, name, remark, section, terms } from "fivescan/common/parts.js";
import { playerPage } from "fivescan/common/player.js";
import { gameHeading, ruleText, Study } from "fivescan/common/replay.js";
import { figuresOf } from "fivescan/common/selection.js";
import { table } from "fivescan/common/table.js";
import { Tree } from "fivescan/common/tree.js";
import { capital, counted, gameTitle, placeInFile, thousands } from "fivescan/common/words.js";
import { chosen, FILTERS, games, report } from "fivescan/report/games.js";

/** @import { Params, View } from "fivescan/common/types.js" */
/** @import { Game } from "./games.js" */

const { statistics } = report;
const figure = figuresOf(statistics, (filter) => FILTERS.includes(filter));
const NO_FILTER = { ...Object.fromEntries(FILTERS.map((filter) => [filter, null])), page: null };

/** @param {Game} game */
const gameAddress = (game) => address("game", { id: game.id });

/** @type {View} */
function gameView(params) {
  const game = games[Number(params.id ?? 0)];
  if (!game) return { title: "No such game", content: h("h1", {}, "This report has no such game") };
  const study = new Study(game.replay, new Tree(game.replay), params);
  const details = terms([
    ["File", placeInFile(game)],
    ["Event", game.event],
    ["Date", game.date],
    ["Round", game.round],
    ["Opening", game.opening],
    ["Ending", game.termination],
    ["Rule", ruleText(game.replay)],
  ]);
  const board = [drawing(game.replay, study.picture(), "Board"), study.controls()];
  return {
    title: gameTitle(game),
    content: [
      gameHeading(game, placeInFile(game), playerAddress),
      bench(board, h("div", { class: "card" }, study.notes(), study.moveList(), details)),
    ],
    onKey: (event) => study.onKey(event),
  };
}

/**
 * @param {Params} filter
 * @param {Params} params
 */
function list(filter, params) {
  const all = chosen({ ...filter, sort: params.sort });
  const offset = offsetOf(params);
  const cut = `This report holds ${thousands(games.length)} of ${counted(statistics.records, "record")}; \`fivescan serve\` has them all.`;
  return [
    h("p", { role: "status" }, h("b", {}, counted(all.length, "game"))),
    games.length < statistics.records && remark(cut),
    gamePage(all.slice(offset, offset + PAGE_LENGTH), all.length, params, gameAddress),
  ];
}

/** @type {View} */
function gamesView(params) {
  const chips = FILTERS.map((filter) => params[filter] && chip(`${filter}: ${params[filter]}`, { [filter]: null }));
  return { title: "Games", content: [h("h1", {}, "Games"), actions(chips), list(params, params)] };
}

/** @type {View} */
function playerView(params) {
  const player = params.name ?? "";
  const page =
    playerPage(statistics, player, figure) ?? remark("This report has no figures of a player with that name.");
  return {
    title: player,
    content: [h("h1", {}, name(player)), page, section("games", "Games", list({ player }, params))],
  };
}

function findings() {
  const flawed = games.filter((game) => game.findings.length > 0).slice(0, report.most_flawed);
  const columns = gameColumns(flawed, gameAddress).filter(({ title }) =>
    ["No.", "Black", "White", "File"].includes(title),
  );
  const told = (/** @type {Game} */ game) =>
    game.replay.findings.map(([code, text]) => h("p", {}, h("em", {}, code), ` ${capital(text)}.`));
  const all = statistics.records_with_findings;
  return (
    flawed.length > 0 &&
    section(
      "findings",
      "Findings",
      all > flawed.length &&
        remark(`These are the first ${flawed.length} of ${thousands(all)}; \`fivescan judge --check\` lists them all.`),
      table("Findings", [...columns, { title: "What is wrong", kind: "text prose", cell: told }], flawed, {
        kind: "linked",
      }),
    )
  );
}

function errors() {
  const { errors: count } = statistics;
  const words = `${counted(count, "part")} of the input could not be read, and ${count === 1 ? "is" : "are"} in none of these figures.`;
  const lines = [
    ...report.errors,
    count > report.errors.length && `and ${thousands(count - report.errors.length)} more`,
  ];
  return (
    count > 0 &&
    h(
      "div",
      { class: "card errors" },
      h("b", {}, words),
      h(
        "ul",
        {},
        lines.map((line) => line && h("li", {}, line)),
      ),
    )
  );
}

/** @type {View} */
function overviewView(params) {
  const top = [statistics.filter && h("p", {}, `Filtered by: ${statistics.filter}`), errors()];
  // Statistics of one game say nothing, so it is shown as it is.
  if (statistics.records === 1) {
    const game = gameView(params);
    return { ...game, title: "", content: [top, game.content] };
  }
  const none = h(
    "p",
    {},
    "There are no games or positions to report on: the input has none, or none passed the filters.",
  );
  return {
    title: "",
    content: [h("h1", {}, report.title), top, statistics.records > 0 ? overview(statistics, figure, findings()) : none],
  };
}

function lookUp() {
  const { names } = statistics.shown;
  const input = h(
    "label",
    {},
    h("input", { name: "name", list: "names", required: true, "aria-label": "Player", placeholder: "Player" }),
  );
  const options = h(
    "datalist",
    { id: "names" },
    names.map((value) => h("option", { value })),
  );
  const show = (/** @type {Params} */ typed) => go(address("player", { ...NO_FILTER, name: typed.name }));
  return names.length > 0 && form(show, { class: "actions" }, input, options, h("button", {}, "Show"));
}

const VIEWS = new Map(Object.entries({ games: gamesView, game: gameView, player: playerView }));
const search = lookUp();

start((view, params) => {
  const page = (VIEWS.get(view) ?? overviewView)(params);
  const tab = (/** @type {string} */ to, /** @type {string} */ label) =>
    h("a", { href: address(to, NO_FILTER), "aria-current": to === view && "page" }, label);
  const tabs = h("nav", { class: "tabs", "aria-label": "Views" }, tab("", "Overview"), tab("games", "Games"));
  return {
    ...page,
    title: page.title ? `${page.title} · ${report.title}` : report.title,
    content: [
      statistics.records > 1 && h("header", {}, tabs, search),
      h("main", { key: view, tabindex: -1 }, page.content),
      h("footer", { class: "dim" }, `Made by fivescan ${report.version}.`),
    ],
  };
});
