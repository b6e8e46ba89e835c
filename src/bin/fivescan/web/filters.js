// The form that chooses games.

import { html } from "./dom.js";
import { address, filtersOf, go } from "./route.js";
import { FILTERS } from "./settings.js";

/** @param {string} filter */
const choicesOf = (filter) => Object.fromEntries((FILTERS.get(filter) ?? []).map((value) => [value, value]));

/**
 * @param {string} view
 * @param {import("./route.js").Params} params
 * @param {import("./route.js").Params} kept What stays in the address when the filter changes.
 */
export function filterForm(view, params, kept = {}) {
  const text = (/** @type {string} */ name, /** @type {string} */ label, placeholder = "") => {
    const input = html("input", {
      id: name,
      name,
      value: params[name],
      placeholder,
      autocomplete: "off",
      autocapitalize: "off",
    });
    return html("label", {}, label, input);
  };
  const choice = (
    /** @type {string} */ name,
    /** @type {string} */ label,
    /** @type {Record<string, string>} */ options,
  ) => {
    const items = Object.entries({ "": "Any", ...options }).map(([value, words]) =>
      html("option", { value, selected: value === params[name] }, words),
    );
    return html("label", {}, label, html("select", { id: name, name }, ...items));
  };
  const given = Object.entries(filtersOf(params)).filter(([, value]) => value);
  const form = html(
    "form",
    {},
    text("player", "Player", "Whole name"),
    choice("colour", "Player's colour", { black: "Black", white: "White" }),
    choice("player-result", "Player's result", { win: "Won", loss: "Lost", draw: "Drew" }),
    text("opponent", "Opponent", "Whole name"),
    choice("result", "Result", { black: "Black won", white: "White won", draw: "Draw" }),
    text("opening", "Opening", "Kagetsu, or h8 i9"),
    text("since", "Since", "2021-06-30"),
    text("until", "Until", "2021"),
    choice("won-by", "Won by", choicesOf("won-by")),
    choice("foul", "Foul", choicesOf("foul")),
    choice("termination", "Ending", choicesOf("termination")),
    choice("finding", "Finding", { none: "None", ...choicesOf("finding") }),
    html("button", { id: "apply", class: "primary" }, "Apply"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value).trim()]));
    go(view, { ...filtersOf(params), ...kept, ...typed });
  });
  const chips = given.map(([name, value]) => {
    const without = { ...filtersOf(params), ...kept, [name]: null };
    if (name === "pattern") Object.assign(without, { "either-colour": null });
    const isIdle = !params.player && (name === "colour" || (name === "player-result" && !params.opponent));
    const words = isIdle ? `${name}: ${value}, once a player is named` : `${name}: ${value}`;
    return html("a", { class: "chip", href: address(view, without), "aria-label": `Remove ${words}` }, words);
  });
  const isOpen = view === "games" && matchMedia("(min-width: 52rem)").matches;
  const details = html("details", { open: isOpen }, html("summary", { id: "filter" }, "Filter"), form);
  return html("div", { class: "filter" }, details, chips.length > 0 && html("p", { class: "actions" }, ...chips));
}
