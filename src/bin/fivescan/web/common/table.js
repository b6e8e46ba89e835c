// Tables, whose order is in the address.

import { h } from "fivescan/common/dom.js";
import { changed, current } from "fivescan/common/page.js";

/** @import { Column, Props, Query } from "./types.js" */

/** @param {string} order Such as `date`, or `-date` for the largest first. */
export const readOrder = (order = "") => ({ by: order.replace(/^-/, ""), isDescending: order.startsWith("-") });

/**
 * Rows without a value come last, either way.
 * @template Row
 * @param {Row[]} rows
 * @param {Column<Row>[]} columns
 * @param {string | undefined} order
 */
export function sorted(rows, columns, order) {
  const { by, isDescending } = readOrder(order);
  const value = columns.find(({ sort }) => sort && readOrder(sort).by === by)?.value;
  if (!value) return rows;
  return rows.toSorted((first, second) => {
    const [a = null, b = null] = [value(first), value(second)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const difference = typeof a === "string" ? a.localeCompare(String(b)) : a - Number(b);
    return isDescending ? -difference : difference;
  });
}

/**
 * @template Row
 * @typedef {object} Options
 * @property {string} [kind]
 * @property {string} [orderIn] The parameter that holds the order.
 * @property {string} [usualOrder]
 * @property {Query} [onSort] What else changes with the order.
 * @property {(row: Row) => Props} [rowProps]
 */

/**
 * @template Row
 * @param {Column<Row>} column
 * @param {Options<Row>} options
 * @param {string | undefined} order
 */
function heading({ title, meaning, kind, sort }, { orderIn, onSort }, order) {
  const props = { scope: "col", class: kind, title: meaning, "aria-label": meaning, key: title };
  if (!sort || !orderIn) return h("th", props, title);
  const { by, isDescending } = readOrder(order);
  const isChosen = by === readOrder(sort).by;
  const next = !isChosen ? sort : isDescending ? by : `-${by}`;
  const link = h("a", { href: changed({ ...onSort, [orderIn]: next }) }, title);
  return h("th", { ...props, "aria-sort": isChosen && (isDescending ? "descending" : "ascending") }, link);
}

/**
 * A table that scrolls by itself where it is too wide.
 * @template Row
 * @param {string} name
 * @param {(Column<Row> | false)[]} wanted
 * @param {Row[]} rows
 * @param {Options<Row>} options
 */
export function table(name, wanted, rows, options = {}) {
  const columns = wanted.filter((column) => column !== false);
  const order = current().params[options.orderIn ?? ""] ?? options.usualOrder;
  const line = (/** @type {Row} */ row, /** @type {number} */ place) => {
    const cells = columns.map(({ kind, cell, cellKind }) => {
      const isHeading = kind === "head" || kind === "name";
      const props = { scope: isHeading && "row", class: cellKind?.(row) || kind, key: "" };
      return h(isHeading ? "th" : "td", props, cell(row, place));
    });
    return h("tr", options.rowProps?.(row), cells);
  };
  const headings = columns.map((column) => heading(column, options, order));
  const body = h("tbody", {}, sorted(rows, columns, order).map(line));
  const whole = h("table", { class: `data ${options.kind ?? ""}` }, h("thead", {}, h("tr", {}, headings)), body);
  return h("div", { class: "scroll", key: name, tabindex: 0, role: "region", "aria-label": name }, whole);
}
