// Drawing a shape, to find it anywhere in any game. In the address, `draft` has each point that is drawn, after its
// pen: `xe5 .f5`.

import { playable } from "fivescan/common/board.js";
import { h } from "fivescan/common/dom.js";
import { placeOf, pointName } from "fivescan/common/notation.js";
import { address, amend } from "fivescan/common/page.js";
import { actions, bench, button, linkButton, remark, tick } from "fivescan/common/parts.js";
import { FROM_THE_START } from "fivescan/common/selection.js";
import { filterBar } from "fivescan/served/filters.js";

/** @import { Colour, Params, View } from "fivescan/common/types.js" */

const SIZE = { rows: 9, cols: 9 };
const PENS = { x: "Black", o: "White", ".": "Empty" };

/**
 * The pen on each point. Before anything is drawn, the filter's pattern is in the middle.
 * @param {Params} params
 * @returns {Map<string, string>}
 */
function drawingOf({ draft, pattern = "" }) {
  if (draft) return new Map(draft.match(/[xo.][a-i][1-9]/g)?.map((word) => [word.slice(1), word.charAt(0)]));
  const rows = pattern.split("/");
  const [top, left] = [(SIZE.rows - rows.length) >> 1, (SIZE.cols - (rows[0]?.length ?? 0)) >> 1];
  const cells = rows.flatMap((line, row) => [...line].map((pen, col) => ({ pen, row: top + row, col: left + col })));
  const drawn = cells.filter(({ pen, row, col }) => pen in PENS && row >= 0 && col >= 0);
  return new Map(drawn.map(({ pen, row, col }) => [pointName(SIZE, row, col), pen]));
}

/**
 * The smallest grid that holds all that was drawn.
 * @param {Map<string, string>} drawn
 */
function patternOf(drawn) {
  const places = [...drawn.keys()].flatMap((point) => placeOf(SIZE, point) ?? []);
  const span = (/** @type {number[]} */ all) =>
    Array.from({ length: Math.max(...all) - Math.min(...all) + 1 }, (_, step) => Math.min(...all) + step);
  const cols = span(places.map(({ col }) => col));
  const line = (/** @type {number} */ row) => cols.map((col) => drawn.get(pointName(SIZE, row, col)) ?? "?").join("");
  return span(places.map(({ row }) => row))
    .map(line)
    .join("/");
}

/** @type {View} */
export function patternView(params) {
  const drawn = drawingOf(params);
  const pen = params.pen ?? "x";
  const isSwapped = (params.swapped ?? params["either-colour"]) === "true";
  const pointsOf = (/** @type {string} */ wanted) => [...drawn.keys()].filter((point) => drawn.get(point) === wanted);
  const stones = (/** @type {string} */ wanted, /** @type {Colour} */ colour) =>
    pointsOf(wanted).map((point) => ({ colour, point }));
  const setup = [...stones("x", "black"), ...stones("o", "white")];
  const draw = (/** @type {string} */ point) => {
    if (drawn.get(point) === pen) drawn.delete(point);
    else drawn.set(point, pen);
    amend({ draft: [...drawn].map(([at, its]) => its + at).join(" ") || "none" });
  };
  const labels = pointsOf(".").map((point) => ({ point, text: "free", kind: "hint" }));
  const pens = Object.entries(PENS).map(([value, label]) =>
    tick(label, { type: "radio", name: "pen", checked: value === pen, onchange: () => amend({ pen: value }) }),
  );
  const search =
    setup.length > 0 && address("games", { ...FROM_THE_START, pattern: patternOf(drawn), "either-colour": isSwapped });
  const panel = h(
    "div",
    { class: "card" },
    h("fieldset", { class: "actions" }, h("legend", { class: "unseen" }, "Draw with"), pens),
    actions(
      tick("Also with the colours swapped", {
        checked: isSwapped,
        onchange: ({ target }) => amend({ swapped: String(target.checked) }),
      }),
    ),
    actions(
      linkButton("Find this pattern", search),
      button("Clear", () => amend({ draft: "none" })),
    ),
    remark(
      "Draw a shape. It is found anywhere on the board, turned or mirrored, at any move. ",
      "A point that you leave alone may hold anything. Choose a point again to rub it out.",
    ),
  );
  return {
    title: "Pattern",
    content: [filterBar("Pattern", params), bench(playable(SIZE, { setup, labels }, draw, "Pattern"), panel)],
  };
}
