// What was played from a position.

import { ask, later, positionQuery, queryText, RULES } from "./api.js";
import { Board } from "./board.js";
import { button, capital, counted, fill, heading, html, percent, table, thousands } from "./dom.js";
import { filterForm } from "./filters.js";
import { gameTable } from "./games.js";
import { playOn, readMoves, stonesText, toMove } from "./notation.js";
import { forcedWin } from "./review.js";
import { address, filtersOf, go, selection } from "./route.js";

const MOST_ON_BOARD = 12;
const MOST_MOVES = 40;
const MOST_GAMES = 10;

/** @param {import("./answers.js").Results} results */
export function resultBar({ black, draw, white }) {
  const parts = Object.entries({ black, draw, white }).map(([name, games]) => {
    const part = html("i", { class: name });
    part.style.flexGrow = String(games);
    return part;
  });
  const label = `Black won ${thousands(black)}, drawn ${thousands(draw)}, White won ${thousands(white)}`;
  return html("span", { class: "results", role: "img", "aria-label": label, title: label }, ...parts);
}

/** @type {import("./route.js").View} */
export function explorerView(params, signal) {
  const { at, size, rule } = params;
  const content = later("Opening the board…", async () => {
    if (size && rule) return explorer(params, size, rule, signal);
    const [first] = (await ask("games", { ...selection(params), limit: 1 }, { signal })).games;
    return explorer(
      params,
      size ?? (first ? `${first.rows}x${first.cols}` : "15"),
      rule ?? first?.rule ?? "freestyle",
      signal,
    );
  });
  return [html("h1", {}, "Explorer"), filterForm("explorer", params, { at, size, rule }), content];
}

/**
 * @param {import("./route.js").Params} params
 * @param {string} size
 * @param {string} rule
 * @param {AbortSignal} signal
 */
function explorer(params, size, rule, signal) {
  const [rows = 15, cols = rows] = size.split("x").map((side) => Math.min(63, Number.parseInt(side, 10) || 15));
  const game = readMoves(params.at ?? "");
  const board = new Board({ rows, cols }, "Board");
  const query = positionQuery({ rows, cols, rule }, game);
  /** @param {import("./notation.js").Move[]} moves */
  const paramsAt = (moves) => ({ ...filtersOf(params), size, rule, at: stonesText(moves) });
  /** @param {string[]} points */
  const after = (points) => paramsAt(playOn(game, points).moves);
  board.draw(game);
  board.onChoice((point) => board.hasStone(point) || go("explorer", after([point])));

  const here = { ...filtersOf(params), position: stonesText(game.moves) };
  const moves = later("Counting…", async () => {
    const asked = /** @type {const} */ ([
      ask("explore", { ...selection(here), size }, { signal }),
      ask("position", query, { signal }),
    ]);
    const [next, state] = await Promise.all(asked);
    const forbidden = toMove(game) === "black" ? state.forbidden.map(({ point }) => point) : [];
    board.draw({ ...game, forbidden, rows: state.deciding_rows, hints: hints(next.moves) });
    const elsewhere = next.on_other_sizes > 0 && ` On boards of other sizes: ${thousands(next.on_other_sizes)}.`;
    const count = html(
      "p",
      { role: "status" },
      html("b", {}, counted(next.games, "game")),
      ` reached this position. ${capital(toMove(game))} is to move.`,
      elsewhere,
    );
    if (next.games === 0) return [count];
    return [
      count,
      next.moves.length > 0 && moveTable(next, (point) => address("explorer", after([point]))),
      gamesHere(here, size, signal),
    ];
  });

  const answer = html("div", { "aria-live": "polite" });
  const link = (/** @type {string} */ name, /** @type {import("./notation.js").Move[]} */ shown) =>
    html("a", { class: "button", id: name, href: game.moves.length > 0 && address("explorer", paramsAt(shown)) }, name);
  const actions = html(
    "p",
    { class: "actions" },
    link("Undo", game.moves.slice(0, -1)),
    link("Clear", []),
    button("Find a forced win", () =>
      fill(
        answer,
        forcedWin(query, signal, (line) => go("explorer", after(line))),
      ),
    ),
    html("a", { class: "button", href: `/api/board.svg${queryText(query)}`, download: true }, "Board as SVG"),
  );
  const left = html("div", {}, board.element, actions, answer, boardSettings(paramsAt(game.moves)));
  return [html("div", { class: "split" }, left, html("div", { class: "card" }, html("h2", {}, "Next moves"), moves))];
}

/** @param {import("./answers.js").NextMove[]} moves */
function hints(moves) {
  const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });
  return moves.slice(0, MOST_ON_BOARD).map(({ move, games, score }, index) => ({
    point: move,
    text: games < 1000 ? String(games) : short.format(games),
    detail: score ? `${Math.round(100 * score.score)}%` : "–",
    kind: index === 0 ? "hint top" : "hint",
  }));
}

/**
 * @param {import("./answers.js").Answers["explore"]} next
 * @param {(point: string) => string} addressAfter
 */
function moveTable({ moves, player_results: own }, addressAfter) {
  const rows = moves
    .slice(0, MOST_MOVES)
    .map(({ move, games, results, score }) =>
      html(
        "tr",
        {},
        html(
          "th",
          { scope: "row", class: "text" },
          move === "--" ? "pass" : html("a", { href: addressAfter(move) }, move),
        ),
        html("td", {}, thousands(games)),
        html("td", {}, percent(score?.score)),
        html("td", { class: "wide" }, resultBar(results)),
      ),
    );
  const headings = [heading("Move", "text"), heading("Games"), heading("Score"), heading("Black, draw, White", "text")];
  const rest = moves.length > MOST_MOVES && ` ${counted(moves.length - MOST_MOVES, "rarer move")} are left out.`;
  const note = html(
    "p",
    { class: "dim" },
    `A score is that of ${own ? "the filter's player" : "the side to move"}. Moves that mirror each other count as one.`,
    rest,
  );
  return html("div", {}, table("Next moves", headings, rows, "linked short"), note);
}

/**
 * @param {import("./route.js").Params} filters
 * @param {string} size
 * @param {AbortSignal} signal
 */
function gamesHere(filters, size, signal) {
  const list = later("Looking for games…", async () => {
    const { games } = await ask("games", { ...selection(filters), "only-size": size, limit: MOST_GAMES }, { signal });
    return [gameTable(games, filters, false)];
  });
  const all = html("a", { class: "button", href: address("games", filters) }, "All these games");
  return html("div", {}, html("div", { class: "spread" }, html("h2", {}, "Games"), all), list);
}

/** @param {import("./route.js").Params} params */
function boardSettings(params) {
  const size = html("input", { id: "size", value: params.size, size: 6, pattern: "\\d+(x\\d+)?", required: true });
  const rule = html(
    "select",
    { id: "rule" },
    ...RULES.map((name) => html("option", { selected: name === params.rule }, name)),
  );
  size.addEventListener(
    "change",
    () => size.reportValidity() && go("explorer", { ...params, size: size.value, at: null }),
  );
  rule.addEventListener("change", () => go("explorer", { ...params, rule: rule.value }));
  return html(
    "p",
    { class: "actions" },
    html("label", {}, "Size ", size),
    html("label", {}, "Rule for the search ", rule),
  );
}
