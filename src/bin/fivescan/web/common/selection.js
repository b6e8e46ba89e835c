// From a figure to the filter that lists just its games.

import { h } from "fivescan/common/dom.js";
import { other } from "fivescan/common/notation.js";
import { address, current } from "fivescan/common/page.js";
import { dashed, decided, thousands } from "fivescan/common/words.js";

/** @import { Statistics } from "./data.js" */
/** @import { Counted, Figure, Params } from "./types.js" */

/** What loses its meaning when the filter changes. */
export const FROM_THE_START = { page: null, sets: null, number: null, played: null, try: null, solution: null };

/**
 * @param {string | undefined} first
 * @param {string | undefined} second
 */
export const isSameName = (first, second) => first?.trim().toLowerCase() === second?.trim().toLowerCase();

/**
 * The same filter, narrowed to the games of `name`, and from their side.
 * @param {Params} params
 * @param {string} name
 * @returns {Params}
 */
export function fromSideOf(params, name) {
  const { player, opponent, colour, "player-result": result } = params;
  // A colour or a result of nobody in particular was not applied.
  if (!player && !opponent) return { ...params, player: name, colour: undefined, "player-result": undefined };
  if (isSameName(player, name) || (!player && !isSameName(opponent, name))) return { ...params, player: name };
  return {
    ...params,
    player: name,
    opponent: player,
    colour: colour === "black" || colour === "white" ? other(colour) : undefined,
    "player-result": result && ({ win: "loss", loss: "win" }[result] ?? result),
  };
}

/**
 * Null where no filter can say it: a game may have several findings, and begins with openings of several lengths.
 * @param {Params} params
 * @param {Counted} counted
 * @param {Statistics} statistics
 */
function filterFor(params, { name, against, own, side, onlyWithResult, withUnplayed, filters = {} }, statistics) {
  const { forfeits, byes, results } = statistics;
  const { finding, opening } = params;
  if (filters.opening && opening && filters.opening !== opening) return null;
  if (filters.finding && finding && finding !== "any" && filters.finding !== finding) return null;
  const filter = { ...(name ? fromSideOf(params, name) : params), ...filters };
  if (against) filter.opponent = against;
  if (own) filter["player-result"] = own;
  if (side) filter.colour = side;
  if (onlyWithResult && results.unknown + results.disputed > 0) filter.result ??= "black,white,draw";
  if (!withUnplayed && forfeits + byes > 0) filter.play ??= "played";
  return filter;
}

/**
 * @param {Statistics} statistics Those of the filter in the address.
 * @param {(filter: string) => boolean} canFilter Whether the list of games has such a filter.
 * @returns {Figure}
 */
export function figuresOf(statistics, canFilter = () => true) {
  // A game against oneself counts for both sides, and is listed once.
  const selfPlayers = new Set(statistics.shown.self_players.map((number) => statistics.shown.names[number]));
  return (figure, counted) => {
    const isPlain = typeof figure === "number";
    const text = isPlain ? thousands(figure) : dashed(figure);
    const canList = Object.keys(counted.filters ?? {}).every(canFilter);
    const isDoubled = counted.name && !counted.against && selfPlayers.has(counted.name);
    if (!canList || isDoubled || (isPlain ? figure : decided(figure)) === 0) return text;
    const filter = filterFor(current().params, { onlyWithResult: !isPlain, ...counted }, statistics);
    if (!filter) return text;
    return h("a", { class: "figure", href: address("games", { ...filter, ...FROM_THE_START, name: null }) }, text);
  };
}
