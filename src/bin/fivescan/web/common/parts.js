// The small parts that views are made of.

import { h } from "fivescan/common/dom.js";

/** @import { Child, Props } from "./types.js" */

/**
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {Props} props
 */
export const button = (label, onclick, props = {}) =>
  h("button", { type: "button", key: String(label), onclick, ...props }, label);

/**
 * A link that looks like a button. Without an address it is switched off.
 * @param {string} label
 * @param {string | false | null} href
 */
export const linkButton = (label, href) => h("a", { class: "button", key: label, href }, label);

/** @param {...Child} children */
export const actions = (...children) => h("p", { class: "actions" }, children);

/** @param {...Child} words */
export const remark = (...words) => h("p", { class: "dim" }, words);

/**
 * @param {string} id
 * @param {string} title
 * @param {...Child} content
 */
export const section = (id, title, ...content) => h("section", { class: "card", id }, h("h2", {}, title), content);

/**
 * @param {string} label
 * @param {Record<string, string>} options The words for each value.
 * @param {Props} props
 */
export function choice(label, options, props) {
  const items = Object.entries(options).map(([value, words]) => h("option", { key: value, value }, words));
  return h("label", { key: label }, h("span", {}, label), h("select", { autocomplete: "off", ...props }, items));
}

/**
 * @param {string} label
 * @param {Props} props
 */
export const field = (label, props) =>
  h("label", { key: label }, h("span", {}, label), h("input", { autocomplete: "off", ...props }));

/**
 * @param {string} label
 * @param {Props} props
 */
export const tick = (label, props) =>
  h("label", { key: label }, h("input", { type: "checkbox", autocomplete: "off", ...props }), label);

/**
 * @param {(values: Record<string, string>) => unknown} submit Gets what was typed, by the fields' names.
 * @param {Props} props
 * @param {...Child} content
 */
export function form(submit, props, ...content) {
  /** @type {Props["onsubmit"]} */
  const onsubmit = (event) => {
    event.preventDefault();
    submit(Object.fromEntries([...new FormData(event.target)].map(([name, value]) => [name, String(value).trim()])));
  };
  return h("form", { onsubmit, ...props }, content);
}

/**
 * A name is never cut short, as two may differ only in their last letter. It wraps between words, and a word that is
 * too long for a line wraps after its own separators.
 * @param {string} text
 */
export function name(text) {
  const pieces = /\S{20}/.test(text) ? text.split(/(?<=[_./])/) : [text];
  return h(
    "span",
    { class: "words" },
    pieces.map((piece, place) => [place > 0 && h("wbr"), piece]),
  );
}

/** @param {[string, Child][]} pairs Those without a value are left out. */
export function terms(pairs) {
  const given = pairs.filter(([, value]) => value);
  return h(
    "dl",
    {},
    given.map(([term, value]) => [h("dt", {}, term), h("dd", {}, value)]),
  );
}

/**
 * @param {Child} figure
 * @param {...Child} words
 */
export const fact = (figure, ...words) => h("p", {}, h("b", {}, figure), words);

/**
 * A board and what belongs to it. The board stays in view while the rest scrolls.
 * @param {Child} board
 * @param {...Child} panel
 */
export const bench = (board, ...panel) =>
  h("div", { class: "bench" }, h("div", { class: "stage" }, board), h("div", { class: "panel" }, panel));

/**
 * Scrolls a box, and not the page, just enough to show its current item. It does so when that item changes.
 * @param {HTMLElement} box
 */
export function followCurrent(box) {
  const item = box.querySelector("[aria-current]");
  if (!item || box.dataset.followed === item.textContent) return;
  box.dataset.followed = item.textContent ?? "";
  const [inner, outer] = [item.getBoundingClientRect(), box.getBoundingClientRect()];
  const margin = 4;
  box.scrollBy(
    Math.min(0, inner.left - outer.left - margin) + Math.max(0, inner.right - outer.right + margin),
    Math.min(0, inner.top - outer.top - margin) + Math.max(0, inner.bottom - outer.bottom + margin),
  );
}
