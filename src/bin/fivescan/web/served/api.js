// Asking the server. A view says at each drawing what it needs. That is asked for once, and given up when no drawing
// needs it any more.

import { h } from "fivescan/common/dom.js";
import { writeMoves } from "fivescan/common/notation.js";
import { queryText, refresh } from "fivescan/common/page.js";
import { button, choice, form } from "fivescan/common/parts.js";
import { capital } from "fivescan/common/words.js";
import { RULES } from "fivescan/served/settings.js";

/** @import { Child, Moves, Query, Size } from "fivescan/common/types.js" */
/** @import { Answers, Asked } from "./answers.js" */

const MOST_KEPT = 60;

/** @type {Map<string, { answer?: unknown, error?: Error, stop: AbortController }>} The last used comes last. */
const questions = new Map();
/** @type {Set<string>} */
const needed = new Set();
/** @type {Map<string, unknown>} The answer that each place of the view showed in the drawing before. */
let shownBefore = new Map();
/** @type {Map<string, unknown>} Likewise in this one. */
let shownNow = new Map();

/** There is no answer until the records that name no rule have been given one. */
export class RuleNeeded extends Error {}

/**
 * Throws the cause of a refusal.
 * @param {string} route
 * @param {Query} query
 * @param {RequestInit} how
 */
export async function request(route, query, how = {}) {
  const response = await fetch(`/api/${route}${queryText(query)}`, how).catch(() => {
    throw new Error("fivescan does not answer; check that it is still running");
  });
  if (response.ok) return response;
  const { error, needs_rule: needsRule } = await response.json();
  throw needsRule ? new RuleNeeded(error) : new Error(error);
}

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Query} query
 * @param {RequestInit} how
 * @returns {Promise<Answers[Route]>}
 */
export const ask = async (route, query, how = {}) => (await request(route, query, how)).json();

/**
 * @param {keyof Answers} route
 * @param {Query} query
 */
function begin(route, query) {
  const question = { stop: new AbortController() };
  const end = (/** @type {Asked<unknown>} */ outcome) => {
    Object.assign(question, outcome);
    if (!question.stop.signal.aborted) refresh();
  };
  ask(route, query, { signal: question.stop.signal }).then(
    (answer) => end({ answer }),
    (error) => end({ error }),
  );
  return question;
}

/**
 * What has come of a question so far. The view is drawn again when more does.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Query} query
 * @param {string} place Tells apart two questions of one view to one route.
 * @returns {Asked<Answers[Route]>}
 */
export function load(route, query, place = route) {
  const key = `${route}${queryText(query)}`;
  const question = questions.get(key) ?? begin(route, query);
  questions.delete(key);
  questions.set(key, question);
  needed.add(key);
  const { answer, error } = /** @type {Asked<Answers[Route]>} */ (question);
  const latest = answer ?? /** @type {Answers[Route] | undefined} */ (shownBefore.get(place));
  shownNow.set(place, latest);
  return { answer, error, latest };
}

/**
 * Draws a view, and gives up the questions that it no longer asks.
 * @template Drawing
 * @param {() => Drawing} draw
 * @param {boolean} isNewView
 */
export function asking(draw, isNewView) {
  [shownBefore, shownNow] = [isNewView ? new Map() : shownNow, new Map()];
  needed.clear();
  const drawing = draw();
  for (const [key, { answer, stop }] of questions) {
    if (needed.has(key) || (answer && questions.size <= MOST_KEPT)) continue;
    stop.abort();
    questions.delete(key);
  }
  return drawing;
}

/** Has everything asked anew, as the records have changed or an answer has failed. */
export function askAgain() {
  for (const { stop } of questions.values()) stop.abort();
  questions.clear();
  refresh();
}

/**
 * The parameters of a route about one position.
 * @param {Size & { rule: string | null }} board
 * @param {Moves} game
 */
export const positionQuery = ({ rows, cols, rule }, game) => ({
  size: `${rows}x${cols}`,
  rule,
  moves: writeMoves(game),
});

/** @param {string[]} values */
export const optionsOf = (values) => Object.fromEntries(values.map((value) => [value, value]));

/** @param {string | null} chosen */
export function ruleChoice(chosen = null) {
  const rules = { "": "Choose…", ...optionsOf(RULES) };
  const select = choice("Rule of the games that name none", rules, { name: "rule", required: true, value: chosen });
  // If the server has gone, the next question says so.
  const choose = (/** @type {Query} */ rule) => request("rule", rule, { method: "POST" }).then(askAgain, askAgain);
  return form(choose, { class: "actions" }, select, h("button", { class: "primary" }, "Use this rule"));
}

/** @param {string} doing */
export const busy = (doing) => h("p", { class: "busy", role: "status" }, doing);

/** @param {...Child} words */
export const fault = (...words) => h("p", { class: "error", role: "alert" }, words);

/**
 * What `make` makes of an answer. Until that comes it says what it is `doing`, over the answer before.
 * @template Answer
 * @param {Asked<Answer>} asked
 * @param {string} doing
 * @param {(answer: Answer) => Child} make
 */
export function answered({ answer, latest, error }, doing, make) {
  const needsRule = error instanceof RuleNeeded;
  if (error)
    return [
      fault(`${capital(error.message)}. `, !needsRule && button("Try again", askAgain)),
      needsRule && ruleChoice(),
    ];
  const props = { class: !answer && latest ? "answer stale" : "answer", "aria-busy": String(!answer) };
  return h("div", props, !answer && busy(doing), latest && make(latest));
}

/**
 * Likewise, where the answer before would mislead.
 * @template Answer
 * @param {Asked<Answer>} asked
 * @param {string} doing
 * @param {(answer: Answer) => Child} make
 */
export const awaited = (asked, doing, make) => answered({ ...asked, latest: asked.answer }, doing, make);
