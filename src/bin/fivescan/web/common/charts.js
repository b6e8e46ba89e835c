// Results, lengths, openings and heat maps, as pictures.

import { drawing } from "fivescan/common/board.js";
import { h } from "fivescan/common/dom.js";
import { pointName, readMoves, readSize } from "fivescan/common/notation.js";
import { remark, section } from "fivescan/common/parts.js";
import { capital, counted, interval, percent, thousands } from "fivescan/common/words.js";

/** @import { Heatmap, Opening, Results, Score, Statistics } from "./data.js" */
/** @import { Child, Figure } from "./types.js" */

/** @param {Results} results */
export function resultBar({ black, draw, white }) {
  const parts = Object.entries({ black, draw, white }).map(([kind, games]) =>
    h("i", { class: kind, style: `flex-grow: ${games}` }),
  );
  const label = `Black won ${thousands(black)}, drawn ${thousands(draw)}, White won ${thousands(white)}`;
  return h("span", { class: "results", role: "img", "aria-label": label, title: label }, parts);
}

/**
 * The interval of a score, from 0% to 100%, with a tick at an even game.
 * @param {Score} score
 */
export const scoreBar = (score) =>
  score &&
  h(
    "span",
    { class: "interval", "aria-hidden": "true" },
    h("i", { style: `left: ${percent(score.low)}; right: ${percent(1 - score.high)}` }),
  );

/**
 * @param {string} title
 * @param {Record<string, number>} counts
 * @param {(count: number, name: string) => Child} figure
 * @param {number} [whole] What the shares are of, if not of the counts' sum.
 */
export function bars(title, counts, figure = thousands, whole = Object.values(counts).reduce((a, b) => a + b, 0)) {
  const row = (/** @type {[string, number]} */ [name, count]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      h("td", { class: "bar" }, h("i", { style: `width: ${percent(count / whole)}` })),
      h("td", {}, figure(count, name)),
      h("td", { class: "dim" }, percent(count / whole)),
    );
  const rows = Object.entries(counts).filter(([, count]) => count > 0);
  const body = h("table", { class: "bars" }, h("tbody", {}, rows.map(row)));
  return rows.length > 0 && h("figure", { key: title }, h("figcaption", {}, title), body);
}

/** @param {Statistics} statistics */
function histogram({ lengths, shown: { bins } }) {
  const tallest = Math.max(...bins.map(({ games }) => games));
  const bar = (/** @type {(typeof bins)[0]} */ { first, last, games }, /** @type {number} */ place) => {
    const label = `${first} to ${last} moves: ${thousands(games)}`;
    const hasNumber = bins.length < 9 || (place < bins.length - 1 && place % (bins.length < 17 ? 2 : 5) === 0);
    const column = h("i", { style: `height: ${percent(games / tallest)}` });
    return h("div", { role: "listitem", title: label, "aria-label": label }, column, hasNumber && h("span", {}, first));
  };
  const words = ` median ${lengths.median}; half have ${lengths.p25} to ${lengths.p75}; the tallest bar is ${counted(tallest, "game")}`;
  const caption = h("figcaption", {}, "Moves in a game", h("span", { class: "dim" }, words));
  return h("figure", {}, caption, h("div", { class: "histogram", role: "list" }, bins.map(bar)));
}

/**
 * @param {Statistics} statistics
 * @param {Figure} figure
 */
export function resultCharts(statistics, figure) {
  const { results, endings, outcomes, lines } = statistics;
  const by = (/** @type {string} */ filter) => (/** @type {number} */ count, /** @type {string} */ value) =>
    figure(count, { filters: { [filter]: value }, withUnplayed: true });
  const winners = { "Black won": results.black, Drawn: results.draw, "White won": results.white };
  const toResult = (/** @type {number} */ count, /** @type {string} */ words) => {
    const result = { "Black won": "black", Drawn: "draw", "White won": "white" }[words];
    return result ? figure(count, { filters: { result } }) : thousands(count);
  };
  const lengths = Object.entries(lines.lengths).map(([length, count]) => [`${length} stones`, count]);
  const charts = [
    bars("Who won", { ...winners, "No result": results.unknown, Disputed: results.disputed }, toResult),
    bars("What decided it", { ...endings, "nothing on the board": outcomes.unfinished ?? 0 }),
    bars("How it was won", statistics.won_by ?? {}, by("won-by")),
    bars("How it ended, as the files say", statistics.terminations, by("termination")),
    bars("What is wrong", statistics.findings, by("finding"), statistics.records),
    bars("Direction of the winning line", lines.directions),
    bars("Length of the winning line", Object.fromEntries(lengths)),
  ];
  return section(
    "results",
    "Results",
    h("div", { class: "charts" }, charts),
    statistics.games > 1 && histogram(statistics),
  );
}

/**
 * The filter for the games that begin with these moves.
 * @param {{ size: string, moves: string[] }} opening
 * @param {Statistics} statistics
 */
export const openingFilter = ({ size, moves }, { shown }) => ({
  opening: moves.join(" "),
  ...(shown.sizes > 1 && { "only-size": size }),
});

/**
 * @param {Statistics} statistics
 * @param {Figure} figure
 */
export function openingCharts(statistics, figure) {
  const { common, lopsided, renju, plies, distinct } = statistics.openings;
  const card = (/** @type {Opening} */ opening) => {
    const { name, code, moves, games, favours } = opening;
    const score = opening.player_score ?? opening.black_score;
    const title = name ? `${code} ${name}` : moves.join(" ");
    const filters = name ? { opening: name } : openingFilter(opening, statistics);
    const caption = h(
      "figcaption",
      {},
      h("b", {}, title),
      h("span", {}, figure(games, { filters, withUnplayed: true }), games === 1 ? " game" : " games"),
      score &&
        h("span", {}, `${opening.player_score ? "Player" : "Black"} ${percent(score.score)} (${interval(score)})`),
      scoreBar(score),
      favours && h("em", {}, `Favours ${capital(favours)}`),
    );
    return h(
      "figure",
      {},
      drawing(readSize(opening.size), { ...readMoves(moves.join(" ")), isCloseUp: true }, title),
      caption,
    );
  };
  const played = (/** @type {Opening[]} */ openings) =>
    openings.filter(({ games, moves }) => games > 0 && moves.length > 0).sort((a, b) => b.games - a.games);
  const group = (/** @type {string} */ title, /** @type {string} */ words, /** @type {Opening[]} */ openings) =>
    openings.length > 0 && [
      h("h3", {}, title, " ", h("span", { class: "dim" }, words)),
      h("div", { class: "openings" }, openings.map(card)),
    ];
  return (
    common.length > 0 &&
    section(
      "openings",
      "Openings",
      remark(
        "Each bar is the 95% interval of the score, from 0% to 100%, with a tick at an even game. ",
        "An opening favours a side only where chance cannot explain its results, among so many openings.",
      ),
      group(
        `The commonest first ${counted(plies, "move")}`,
        `${common.length} of ${thousands(distinct)}, up to symmetry`,
        played(common),
      ),
      group("Rarer ones that favour a side", "", played(lopsided)),
      group("Named renju openings", `${played(renju).length} of the 26 were played`, played(renju)),
    )
  );
}

/**
 * @param {Heatmap} map
 * @param {"black" | "white" | "first" | "winning"} kind
 * @param {string} title
 */
function heatLayer(map, kind, title) {
  const used = map[kind]
    .flatMap((counts, row) => counts.map((count, col) => ({ count, point: pointName(map, row, col) })))
    .filter(({ count }) => count > 0);
  if (used.length === 0) return null;
  const most = used.reduce((best, next) => (next.count > best.count ? next : best));
  const discs = used.map(({ point, count }) => {
    const radius = Math.max(0.5, 4.8 * Math.sqrt(count / most.count));
    return { point, radius, kind, title: `${point}: ${count}` };
  });
  const words = h("span", { class: "dim" }, ` most at ${most.point}: ${thousands(most.count)}`);
  return h("figure", {}, drawing(map, { discs }, title), h("figcaption", {}, title, words));
}

/** @param {Statistics} statistics */
export function heatMaps({ heatmaps, shown }) {
  const layers = (/** @type {Heatmap} */ map) => [
    h("h3", {}, `${map.rows}×${map.cols} `, h("span", { class: "dim" }, counted(map.boards, "board"))),
    h(
      "div",
      { class: "boards" },
      heatLayer(map, "black", "Black stones"),
      heatLayer(map, "white", "White stones"),
      heatLayer(map, "first", "First moves"),
      heatLayer(map, "winning", "Winning stones"),
    ),
  ];
  const rest = shown.sizes - heatmaps.length;
  const note = remark(
    "The area of a disc is how often its point was used.",
    rest > 0 && ` Left out: ${counted(rest, "rarer board size")}.`,
  );
  return heatmaps.length > 0 && section("heat", "Heat maps", note, heatmaps.map(layers));
}
