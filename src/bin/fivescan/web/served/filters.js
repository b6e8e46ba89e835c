// The form that chooses games.

import { h } from "fivescan/common/dom.js";
import { chip } from "fivescan/common/list.js";
import { other } from "fivescan/common/notation.js";
import { amend, changed, go, refresh } from "fivescan/common/page.js";
import { actions, button, choice, field, form } from "fivescan/common/parts.js";
import { FROM_THE_START } from "fivescan/common/selection.js";
import { load, optionsOf } from "fivescan/served/api.js";
import { FILTERS } from "fivescan/served/settings.js";

/** @import { Params } from "fivescan/common/types.js" */

const CHOOSING = [...FILTERS.keys(), "colour"];
const MOST_GUESSES = 3;

/** @type {Record<string, string>} Filters that mean nothing without another. */
const LOOSENING = { pattern: "either-colour", position: "contains" };

/** @type {string | null} What is being typed as a name. */
let typedName = null;

/**
 * @param {Params} params
 * @returns {Params}
 */
const filtersOf = (params) => Object.fromEntries(CHOOSING.map((name) => [name, params[name]]));

/**
 * The filter, as the server takes it.
 * @param {Params} params
 * @returns {Params}
 */
export function selection(params) {
  const { colour, finding, ...rest } = filtersOf(params);
  if (colour === "black" || colour === "white") {
    if (rest.player) rest[colour] = rest.player;
    else if (rest.opponent) rest[other(colour)] = rest.opponent;
  }
  if (!rest.player && !rest.opponent) rest["player-result"] = undefined;
  return finding === "none" ? { ...rest, clean: "true" } : { ...rest, finding };
}

/**
 * The filter in a few words, for a title or the name of a file.
 * @param {Params} params
 */
export const filterWords = (params) => Object.values(filtersOf(params)).filter((value) => value && value !== "true");

/**
 * @param {string} view
 * @param {Params} params
 */
export const titled = (view, params) => [view, ...filterWords(params)].join(", ");

/** @param {Params} params */
function fields(params) {
  const text = (/** @type {string} */ name, /** @type {string} */ label, props = {}) =>
    field(label, { id: name, name, value: params[name], autocapitalize: "off", ...props });
  const select = (/** @type {string} */ name, /** @type {string} */ label, words = {}) => {
    const value = params[name];
    const options = {
      "": "All games",
      ...optionsOf([...(FILTERS.get(name) ?? []), ...(value ? [value] : [])]),
      ...words,
    };
    return choice(label, options, { id: name, name, value });
  };
  const suggest = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    typedName = target.value;
    refresh();
  };
  const suggested = { list: "names", oninput: suggest, onfocus: suggest };
  const names = typedName === null ? [] : (load("players", { name: typedName }, "suggestions").latest?.names ?? []);
  return [
    text("player", "Player", suggested),
    select("colour", "Player's colour", { black: "Black", white: "White" }),
    select("player-result", "Player's result", { win: "Won", loss: "Lost", draw: "Drew" }),
    text("opponent", "Opponent", suggested),
    select("result", "Result", { black: "Black won", white: "White won", draw: "Draw" }),
    text("opening", "Opening", { placeholder: "Kagetsu" }),
    text("since", "Since", { placeholder: "2021-06-30" }),
    text("until", "Until", { placeholder: "2021" }),
    select("won-by", "Won by"),
    select("foul", "Foul", { any: "Any foul" }),
    select("termination", "Ending"),
    select("finding", "Finding", { any: "Any finding", none: "No finding" }),
    h(
      "datalist",
      { id: "names" },
      names.map((value) => h("option", { value })),
    ),
  ];
}

/**
 * Says so if the name in a parameter is nobody's, and offers the nearest.
 * @param {Params} params
 * @param {string} role
 */
export function unknownName(params, role) {
  const name = params[role];
  const answer = name ? load("players", { name }, role).answer : null;
  if (!answer || answer.is_known) return null;
  const link = (/** @type {string} */ guess) => h("a", { class: "button", href: changed({ [role]: guess }) }, guess);
  const guesses = answer.names.slice(0, MOST_GUESSES).map(link);
  return h(
    "p",
    { class: "actions error", role: "alert" },
    `No player is named “${name}”.`,
    guesses.length > 0 && " Did you mean",
    guesses,
  );
}

/**
 * A view's heading, with the filter.
 * @param {string} title
 * @param {Params} params
 */
export function filterBar(title, params, isUsuallyOpen = false) {
  const isOpen = params.form ? params.form === "open" : isUsuallyOpen;
  const toggle = button("Filter", () => amend({ form: isOpen ? "closed" : "open" }), {
    id: "filter",
    "aria-expanded": String(isOpen),
  });
  const apply = (/** @type {Params} */ typed) => go(changed({ ...FROM_THE_START, ...typed }));
  const chips = Object.entries(filtersOf(params)).flatMap(([name, value]) => {
    const isIdle = !params.player && !params.opponent && (name === "colour" || name === "player-result");
    const words = `${name}: ${value}${isIdle ? ", once a player is named" : ""}`;
    return value ? chip(words, { [name]: null, [LOOSENING[name] ?? name]: null }) : [];
  });
  return h(
    "div",
    { class: "filter" },
    h("div", { class: "actions" }, h("h1", {}, title), toggle),
    isOpen && form(apply, {}, fields(params), h("button", { id: "apply", class: "primary" }, "Apply")),
    chips.length > 0 && actions(chips),
    unknownName(params, "player"),
    unknownName(params, "opponent"),
  );
}

export const noGames = () => h("p", { class: "empty", role: "status" }, "No game passes this filter.");
