// The address after the `#`, which holds all that a view shows.

import { queryText } from "./api.js";
import { FILTERS } from "./settings.js";

/** @typedef {Record<string, string | undefined>} Params */
/** @typedef {(params: Params, signal: AbortSignal) => import("./dom.js").Child[]} View */

/** The parameters that choose games. They go along from one view to the next. */
const CHOOSING = [...FILTERS.keys(), "colour"];

export function current() {
  const [view, query] = location.hash.replace(/^#\/?/, "").split(/\?(.*)/);
  /** @type {Params} */
  const params = Object.fromEntries(new URLSearchParams(query));
  return { view: view || "games", params };
}

/**
 * @param {string} view
 * @param {import("./api.js").Query} params
 */
export const address = (view, params = {}) => `#/${view}${queryText(params)}`;

/**
 * @param {string} view
 * @param {import("./api.js").Query} params
 */
export function go(view, params) {
  location.hash = address(view, params);
}

/**
 * Notes a small step in the address, without a new entry for Back.
 * @param {import("./api.js").Query} changes
 */
export function amend(changes) {
  const { view, params } = current();
  history.replaceState(history.state, "", address(view, { ...params, ...changes }));
}

/**
 * @param {Params} params
 * @returns {Params}
 */
export const filtersOf = (params) => Object.fromEntries(CHOOSING.map((name) => [name, params[name]]));

/**
 * The same, as the server takes them.
 * @param {Params} params
 * @returns {Params}
 */
export function selection(params) {
  const { colour, finding, ...rest } = filtersOf(params);
  if (colour === "black" || colour === "white") rest[colour] = rest.player;
  if (!rest.player && !rest.opponent) rest["player-result"] = undefined;
  return finding === "none" ? { ...rest, clean: "true" } : { ...rest, finding };
}
