// Drawing a shape, to find it anywhere in any game.

import { Board } from "./board.js";
import { button, html } from "./dom.js";
import { filterForm } from "./filters.js";
import { placeOf, pointName } from "./notation.js";
import { amend, filtersOf, go } from "./route.js";

const SIZE = { rows: 9, cols: 9 };
const PENS = { x: "Black", o: "White", ".": "Empty", "?": "Anything" };

/**
 * The cells of the board, with a pattern in their middle.
 * @param {string} pattern
 */
function cellsOf(pattern) {
  const rows = pattern.split("/");
  const top = (SIZE.rows - rows.length) >> 1;
  const left = (SIZE.cols - (rows[0]?.length ?? 0)) >> 1;
  return Array.from({ length: SIZE.rows }, (_, row) =>
    Array.from({ length: SIZE.cols }, (_, col) => rows[row - top]?.[col - left] ?? "?"),
  );
}

/**
 * The smallest grid that holds all that was drawn.
 * @param {string[][]} cells
 */
function patternOf(cells) {
  const drawn = cells.flatMap((line, row) => line.flatMap((cell, col) => (cell === "?" ? [] : [{ row, col }])));
  const rows = drawn.map(({ row }) => row);
  const cols = drawn.map(({ col }) => col);
  const cut = (/** @type {string[]} */ line) => line.slice(Math.min(...cols), Math.max(...cols) + 1).join("");
  return cells
    .slice(Math.min(...rows), Math.max(...rows) + 1)
    .map(cut)
    .join("/");
}

/** @type {import("./route.js").View} */
export function patternView(params) {
  const cells = cellsOf(params.draft ?? params.pattern ?? "");
  const board = new Board(SIZE, "Pattern");
  const pens = Object.entries(PENS).map(([value, name]) => ({
    name,
    input: html("input", { type: "radio", name: "pen", value, checked: value === "x" }),
  }));
  const either = html("input", { type: "checkbox", checked: Boolean(params["either-colour"]) });
  const search = () =>
    go("games", { ...filtersOf(params), pattern: patternOf(cells), "either-colour": either.checked ? "true" : null });
  const find = button("Find this pattern", search, { class: "primary" });
  const draw = () => {
    const pointsOf = (/** @type {string} */ pen) =>
      cells.flatMap((line, row) => line.flatMap((cell, col) => (cell === pen ? [pointName(SIZE, row, col)] : [])));
    const stones = (/** @type {string} */ pen, /** @type {import("./notation.js").Colour} */ colour) =>
      pointsOf(pen).map((point) => ({ colour, point }));
    const setup = [...stones("x", "black"), ...stones("o", "white")];
    board.draw({ setup, hints: pointsOf(".").map((point) => ({ point, text: "free", kind: "hint" })) });
    find.disabled = setup.length === 0;
  };
  board.onChoice((point) => {
    const { row = 0, col = 0 } = placeOf(SIZE, point) ?? {};
    const pen = pens.find(({ input }) => input.checked)?.input.value ?? "x";
    cells[row]?.splice(col, 1, cells[row][col] === pen ? "?" : pen);
    amend({ draft: patternOf(cells) });
    draw();
  });
  const clear = () => {
    for (const line of cells) line.fill("?");
    amend({ draft: "?" });
    draw();
  };
  draw();
  const panel = html(
    "div",
    { class: "card" },
    html(
      "p",
      {},
      "Draw a shape. It is found anywhere on the board, turned or mirrored, at any move. A point that you leave alone may hold anything.",
    ),
    html(
      "fieldset",
      { class: "actions" },
      html("legend", {}, "Draw with"),
      ...pens.map(({ name, input }) => html("label", {}, input, ` ${name}`)),
    ),
    html("p", { class: "actions" }, html("label", {}, either, " Also with the colours swapped")),
    html("p", { class: "actions" }, find, button("Clear", clear)),
  );
  return [
    html("h1", {}, "Pattern"),
    filterForm("pattern", params),
    html("div", { class: "split" }, board.element, panel),
  ];
}
