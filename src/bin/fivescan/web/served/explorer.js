// What was played from a position.

import { playable, stonesOf } from "fivescan/common/board.js";
import { resultBar } from "fivescan/common/charts.js";
import { h } from "fivescan/common/dom.js";
import { gameColumns } from "fivescan/common/list.js";
import { playOn, stonesText, toMove } from "fivescan/common/notation.js";
import { address, amend, changed, go } from "fivescan/common/page.js";
import { actions, bench, button, choice, field, linkButton, remark, section } from "fivescan/common/parts.js";
import { FROM_THE_START } from "fivescan/common/selection.js";
import { readOrder, sorted, table } from "fivescan/common/table.js";
import { capital, counted, interval, percent, thousands } from "fivescan/common/words.js";
import { answered, busy, load, optionsOf, positionQuery } from "fivescan/served/api.js";
import { download, downloadOutcome, fileNameOf } from "fivescan/served/downloads.js";
import { filterBar, selection, titled } from "fivescan/served/filters.js";
import { gameAddress } from "fivescan/served/games.js";
import { RULES } from "fivescan/served/settings.js";
import { forcedWin } from "fivescan/served/solver.js";
import { boardOf, withPositionAsStones } from "fivescan/served/stones.js";

/** @import { Column, Move, Params, View } from "fivescan/common/types.js" */
/** @import { NextMove } from "./answers.js" */
/** @import { Start } from "./stones.js" */

const MOST_ON_BOARD = 12;
const MOST_GAMES = 10;
const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 0 });

/** @type {Column<NextMove>[]} */
export const FIGURES = [
  { title: "Games", sort: "-games", value: ({ games }) => games, cell: ({ games }) => thousands(games) },
  { title: "Score", sort: "-score", value: ({ score }) => score?.score, cell: ({ score }) => percent(score?.score) },
  { title: "95%", meaning: "95% interval", kind: "dim", cell: ({ score }) => interval(score) },
  {
    title: "Results",
    meaning: "Black's wins, draws and White's wins",
    kind: "wide",
    cell: ({ results }) => resultBar(results),
  },
];

/** @param {Move[]} moves */
const addressAt = (moves) => changed({ at: stonesText(moves), branch: null, solve: null });

/**
 * The first moves of the table, each with the figure that it is sorted by.
 * @param {NextMove[]} moves
 * @param {string} order
 */
export function moveLabels(moves, order = "-games") {
  const isByScore = readOrder(order).by === "score";
  const label = (/** @type {NextMove} */ { move, games, score }, /** @type {number} */ place) => ({
    point: move,
    text: isByScore ? (score ? String(Math.round(100 * score.score)) : "–") : SHORT.format(games),
    kind: place === 0 ? "hint top" : "hint",
  });
  const legend = `A blue tile is a next move, with its ${isByScore ? "score in percent" : "number of games"}.`;
  const rest = moves.length > MOST_ON_BOARD ? ` The board has the first ${MOST_ON_BOARD}.` : "";
  return {
    labels: sorted(moves, FIGURES, order).slice(0, MOST_ON_BOARD).map(label),
    legend: h("p", { class: "legend dim" }, legend, rest),
  };
}

/**
 * @param {Params} params
 * @param {Start} start
 * @param {import("./answers.js").Answers["explore"]} next
 */
function examples(params, { stones, size }, { games: total, on_other_sizes: elsewhere }) {
  const filter = { position: stones, "only-size": elsewhere > 0 ? size : params["only-size"] };
  const asked = load("games", { ...selection(params), ...filter, play: "played", limit: MOST_GAMES });
  const list = answered(asked, "Looking for games…", ({ games }) => {
    const columns = gameColumns(games, (game) => gameAddress(game, stones));
    const wanted = ["No.", "Black", "White", "Result", games.some((game) => game.black_player) ? "Date" : "File"];
    return table(
      "Games",
      columns.filter(({ title }) => wanted.includes(title)),
      games,
      { kind: "linked" },
    );
  });
  // Every record reaches the empty board, but a forfeit is no game.
  const all = address("games", { ...FROM_THE_START, ...filter, ...(!stones && { play: "played" }) });
  const count = h("a", { class: "figure", href: all }, thousands(total));
  return section(
    "examples",
    "Games",
    remark(total > MOST_GAMES ? `The first ${MOST_GAMES} of ` : "All ", count, "."),
    list,
  );
}

/**
 * @param {Params} params
 * @param {Start} start
 */
function tools(params, start) {
  const { game, size, rule, stones } = start;
  const query = positionQuery(start, game);
  const setSize = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
    target.reportValidity() && go(changed({ size: target.value, at: null, branch: null }));
  return section(
    "tools",
    "Position",
    actions(
      button("Find a forced win", () => amend({ solve: true })),
      download("Board as SVG", fileNameOf(["board", stones], "svg"), "board.svg", query),
    ),
    downloadOutcome(),
    h(
      "div",
      { "aria-live": "polite" },
      params.solve && forcedWin(query, (line) => go(addressAt(playOn(game, line).moves))),
    ),
    actions(
      field("Size", { id: "size", value: size, size: 6, pattern: "\\d+(x\\d+)?", required: true, onchange: setSize }),
      choice("Rule for the search", optionsOf(RULES), {
        id: "rule",
        value: rule,
        onchange: ({ target }) => amend({ rule: target.value }),
      }),
    ),
  );
}

/**
 * @param {Params} params
 * @param {Start} start
 */
function explorer(params, start) {
  const { game, size, stones } = start;
  const asked = load("explore", { ...selection(params), position: stones, size });
  const state = load("position", positionQuery(start, game)).answer;
  const after = (/** @type {string} */ point) => addressAt(playOn(game, [point]).moves);
  const { labels, legend } = moveLabels(asked.answer?.moves ?? [], params.moves);
  const forbidden = toMove(game) === "black" ? state?.forbidden.map(({ point }) => point) : [];
  const picture = { ...game, labels, forbidden, rows: state?.deciding_rows };
  const board = playable(start, picture, (point) => stonesOf(game).has(point) || go(after(point)));

  /** @type {Column<NextMove>} */
  const move = {
    title: "Move",
    kind: "head",
    cell: ({ move: point }) => (point === "--" ? "pass" : h("a", { href: asked.answer && after(point) }, point)),
  };
  const moves = answered(asked, "Counting…", (next) => [
    h("p", { role: "status" }, h("b", {}, counted(next.games, "game")), `; ${capital(toMove(game))} is to move.`),
    next.moves.length > 0 &&
      table("Next moves", [move, ...FIGURES], next.moves, {
        kind: "linked short",
        orderIn: "moves",
        usualOrder: "-games",
      }),
    remark(
      `A score is that of ${next.player_results ? "the filter's player" : "the side to move"}. Moves that mirror each other count as one.`,
      next.on_other_sizes > 0 && ` Left out, on boards of other sizes: ${thousands(next.on_other_sizes)}.`,
    ),
  ]);
  const undo = [
    linkButton("Undo", stones && addressAt(game.moves.slice(0, -1))),
    linkButton("Clear", stones && addressAt([])),
  ];
  return bench(
    [board, h("div", { class: "controls" }, legend, undo)],
    h("section", { class: "card", "aria-label": "Figures" }, moves),
    asked.latest?.games ? examples(params, start, asked.latest) : null,
    tools(params, start),
  );
}

/** @type {View} */
export function explorerView(given) {
  const params = withPositionAsStones(given);
  const start = boardOf(params);
  const title = titled(`Explorer ${params.at ?? ""}`.trim(), params);
  return {
    title,
    content: [filterBar("Explorer", params), start ? explorer(params, start) : busy("Opening the board…")],
  };
}
