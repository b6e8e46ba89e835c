// The data in the report's file, and choosing among its games.

import { isSameName } from "fivescan/common/selection.js";
import { readOrder, sorted } from "fivescan/common/table.js";

/** @import { Listed, Replay, Statistics } from "fivescan/common/data.js" */
/** @import { Params } from "fivescan/common/types.js" */
/** @typedef {Listed & { id: number, replay: Replay }} Game */

/**
 * What `render/report` writes. Each game is a list of the values of `fields`, of which those in `texts` are numbers of
 * `words`.
 * @typedef {object} Report
 * @property {string} title
 * @property {string} version
 * @property {Statistics} statistics
 * @property {string[]} errors
 * @property {number} most_flawed
 * @property {{ texts: string[], fields: string[], words: string[], rows: unknown[][] }} games
 */

/** @type {Report} */
export const report = JSON.parse(document.querySelector("#data")?.textContent ?? "");

/** The filters that the report's list of games has. */
export const FILTERS = ["player", "opponent", "colour", "player-result", "result", "play", "finding", "termination"];

export const games = report.games.rows.map((row, id) => {
  const { texts, fields, words } = report.games;
  const values = [...texts, ...fields].map((name, place) => {
    const value = row[place];
    return [name, place < texts.length && typeof value === "number" ? words[value] : value];
  });
  const game = /** @type {Game} */ (Object.fromEntries(values));
  return { ...game, id, findings: game.replay.findings.map(([code]) => code) };
});

/**
 * @param {Game} game
 * @param {Params} filter
 */
function passes(game, filter) {
  const isAmong = (/** @type {string} */ name, /** @type {(string | null)[]} */ values) =>
    filter[name]?.split(",").some((wanted) => values.includes(wanted)) ?? true;
  const is = (/** @type {string | undefined} */ wanted, /** @type {string | null} */ name) =>
    !wanted || isSameName(wanted, name ?? "");
  const passesAs = (
    /** @type {string} */ colour,
    /** @type {string | null} */ own,
    /** @type {string | null} */ other,
  ) => {
    const result = game.result === colour ? "win" : game.result === "draw" ? "draw" : game.result && "loss";
    return (
      is(filter.player, own) &&
      is(filter.opponent, other) &&
      isAmong("colour", [colour]) &&
      isAmong("player-result", [result])
    );
  };
  return (
    (passesAs("black", game.black_player, game.white_player) ||
      passesAs("white", game.white_player, game.black_player)) &&
    isAmong("result", [game.result]) &&
    isAmong("play", [game.play]) &&
    isAmong("termination", [game.termination]) &&
    isAmong("finding", game.findings.length > 0 ? ["any", ...game.findings] : [])
  );
}

/**
 * The games that pass a filter, in the order that it names as `sort`.
 * @param {Params} filter
 */
export function chosen(filter) {
  const { by } = readOrder(filter.sort);
  const value = (/** @type {Game} */ game) =>
    ({ black: game.black_player, white: game.white_player, plies: game.plies, date: game.date, event: game.event })[by];
  const passing = games.filter((game) => passes(game, filter));
  return sorted(passing, [{ title: by, sort: by, value, cell: value }], filter.sort);
}
