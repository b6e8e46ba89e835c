// Asking the server, and showing that it is busy or has failed. `docs/serve.md` has the routes.

import { button, capital, fill, html } from "./dom.js";
import { writeMoves } from "./notation.js";

/** @typedef {Record<string, string | number | null | undefined>} Query */

/**
 * Parameters that are empty or missing are left out.
 * @param {Query} query
 */
export function queryText(query) {
  const given = Object.entries(query).filter(([, value]) => value || value === 0);
  const text = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return text && `?${text}`;
}

/**
 * Throws the cause of a refusal.
 * @param {string} route
 * @param {Query} query
 * @param {RequestInit} how With its signal, leaving cancels the search.
 */
export async function request(route, query, how) {
  const response = await fetch(`/api/${route}${queryText(query)}`, how).catch(() => {
    throw new Error("fivescan does not answer; check that it is still running");
  });
  if (response.ok) return response;
  const { error, needs_rule: needsRule } = await response.json();
  throw needsRule ? new RuleNeeded(error) : new Error(error);
}

export const RULES = ["freestyle", "standard", "renju", "caro", "caro6"];

/** There is no answer until the records that name no rule have been given one. */
export class RuleNeeded extends Error {}

/**
 * Asks for that rule, and then shows the view again.
 * @param {string | null} chosen
 */
export function ruleChoice(chosen = null) {
  const options = RULES.map((name) => html("option", { selected: name === chosen }, name));
  const select = html("select", { required: true }, html("option", { value: "" }, "Choose…"), ...options);
  const label = html("label", {}, "Rule of the games that name none ", select);
  const form = html("form", { class: "actions" }, label, html("button", { class: "primary" }, "Use this rule"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const choose = async () => {
      await request("rule", { rule: select.value }, { method: "POST" });
      dispatchEvent(new Event("hashchange"));
      return [];
    };
    form.replaceWith(later("Judging…", choose));
  });
  return form;
}

/**
 * @template {keyof import("./answers.js").Answers} Route
 * @param {Route} route
 * @param {Query} query
 * @param {RequestInit} how
 * @returns {Promise<import("./answers.js").Answers[Route]>}
 */
export const ask = async (route, query, how) => (await request(route, query, how)).json();

/**
 * The parameters of a route about one position.
 * @param {import("./notation.js").Size & { rule: string | null }} board
 * @param {import("./notation.js").Moves} game
 */
export const positionQuery = ({ rows, cols, rule }, game) => ({
  size: `${rows}x${cols}`,
  rule,
  moves: writeMoves(game),
});

/**
 * An element that says `doing` until `make` has its content.
 * @param {string} doing
 * @param {() => Promise<import("./dom.js").Child[]>} make
 */
export function later(doing, make) {
  const place = html("div");
  const attempt = async () => {
    fill(place, html("p", { class: "busy", role: "status" }, doing));
    try {
      fill(place, ...(await make()));
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      const needsRule = error instanceof RuleNeeded;
      const again = !needsRule && button("Try again", attempt);
      fill(
        place,
        html("p", { class: "error", role: "alert" }, `${capital(cause)}. `, again),
        needsRule && ruleChoice(),
      );
    }
  };
  attempt();
  return place;
}
