// Making elements, and putting figures into words. Text only ever becomes a text node.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @template {Element} Kind
 * @param {Kind} element
 * @param {...Child} children Those that are false or missing are left out.
 */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children) {
    if (child || child === 0) element.append(child instanceof Node ? child : String(child));
  }
  return element;
}

/**
 * @template {Element} Kind
 * @param {Kind} element
 * @param {Attributes} attributes Those that are false or missing are left out.
 */
function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(withAttributes(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(withAttributes(element, attributes), ...children);
}

/**
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * A table that scrolls by itself where it is too wide.
 * @param {string} name
 * @param {HTMLElement[]} headings
 * @param {HTMLElement[]} rows
 * @param {string} kind
 */
export function table(name, headings, rows, kind = "") {
  const head = html("thead", {}, html("tr", {}, ...headings));
  const whole = html("table", { class: `data ${kind}` }, head, html("tbody", {}, ...rows));
  return html("div", { class: "scroll", tabindex: 0, role: "region", "aria-label": name }, whole);
}

/** @param {Child} title */
export const heading = (title, kind = "") => html("th", { scope: "col", class: kind }, title);

/** @param {number} number */
export const thousands = (number) => number.toLocaleString("en");

/**
 * @param {number} number
 * @param {string} noun
 */
export const counted = (number, noun) => `${thousands(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number | undefined} share */
export const percent = (share) => (share === undefined ? "–" : `${(100 * share).toFixed(1)}%`);

/** @param {string} word */
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @param {string | null} result */
export const resultText = (result) => ({ black: "1–0", white: "0–1", draw: "½–½" })[result ?? ""] ?? "–";
