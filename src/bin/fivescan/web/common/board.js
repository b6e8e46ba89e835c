// The board, drawn as `render/svg.rs` draws it, and played on by pointer or keyboard.

import { h } from "fivescan/common/dom.js";
import { columnName, placeOf, pointName } from "fivescan/common/notation.js";
import { refresh } from "fivescan/common/page.js";

/** @import { Child, Move, Props, Size } from "./types.js" */

/**
 * @typedef {object} Picture
 * @property {Move[]} [setup] Stones without a number.
 * @property {Move[]} [moves]
 * @property {string[][]} [rows] Rows of stones to ring and join.
 * @property {string[]} [forbidden]
 * @property {[string, string][]} [marks] Points, each with the name of a shape.
 * @property {{ point: string, text: string, kind: string }[]} [labels]
 * @property {{ point: string, radius: number, kind: string, title: string }[]} [discs]
 * @property {boolean} [isCloseUp] Whether to show only the part around the stones.
 */

const UNIT = 10;
/** A label is square, so that nobody takes it for a stone with its number. */
const TILE = { x: -4.8, y: -3.8, width: 9.6, height: 7.6, rx: 1.2 };
const CROSS = "m-2.4 -2.4l4.8 4.8m0 -4.8l-4.8 4.8";
/** @type {Record<string, string>} */
const SHAPES = {
  cross: CROSS,
  circle: "m-2.8 0a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0 -5.6 0",
  square: "m-2.5 -2.5h5v5h-5z",
  triangle: "m0 -3.2l2.9 5h-5.8z",
  frame: "m-4.9 -4.9h9.8v9.8h-9.8z",
};

/** The point that the keyboard is on. */
let cursor = "";

/**
 * @param {Size} size
 * @param {boolean} hasCoordinates
 */
function lines({ rows, cols }, hasCoordinates) {
  const across = Array.from({ length: rows }, (_, row) => row);
  const down = Array.from({ length: cols }, (_, col) => col);
  const grid = [
    ...across.map((row) => `M0 ${UNIT * row}h${UNIT * (cols - 1)}`),
    ...down.map((col) => `M${UNIT * col} 0v${UNIT * (rows - 1)}`),
  ];
  const stars = [3, rows - 4].flatMap((row) => [3, cols - 4].map((col) => ({ row, col })));
  if (rows % 2 && cols % 2) stars.push({ row: (rows - 1) / 2, col: (cols - 1) / 2 });
  const dots = Math.min(rows, cols) < 11 ? [] : stars;
  return [
    h("path", { class: "grid", d: grid.join("") }),
    dots.map(({ row, col }) => h("circle", { class: "star", cx: UNIT * col, cy: UNIT * row, r: 0.9 })),
    hasCoordinates && down.map((col) => h("text", { x: UNIT * col, y: UNIT * rows - 1 }, columnName(col))),
    hasCoordinates && across.map((row) => h("text", { x: -9, y: UNIT * row }, rows - row)),
  ];
}

/**
 * A square around some points, so that close-ups side by side have one shape.
 * @param {Size} size
 * @param {string[]} points
 */
function around(size, points) {
  const places = points.flatMap((point) => placeOf(size, point) ?? []);
  const [rows, cols] = [places.map(({ row }) => row), places.map(({ col }) => col)];
  const side = Math.max(7, ...[rows, cols].map((each) => Math.max(...each) - Math.min(...each) + 3));
  const span = (/** @type {number[]} */ taken, /** @type {number} */ whole) => {
    const length = Math.min(side, whole);
    const first = Math.max(0, Math.min(whole - length, (Math.min(...taken) + Math.max(...taken) + 1 - length) >> 1));
    return { start: UNIT * first - 6, length: UNIT * length + 2 };
  };
  const [across, down] = [span(cols, size.cols), span(rows, size.rows)];
  return { x: across.start, y: down.start, width: across.length, height: down.length };
}

/**
 * A text that is too wide for its tile is squeezed, and a much wider one is also made smaller.
 * @param {string} text
 */
function fitted(text) {
  const width = [...text].reduce((sum, letter) => sum + (letter <= "~" ? 3.2 : 5), 0);
  const squeezed = width > TILE.width - 1 && { textLength: TILE.width - 1, lengthAdjust: "spacingAndGlyphs" };
  return h("text", { ...squeezed, style: width > 14 && `font-size: ${Math.max(2.5, 70 / width)}px` }, text);
}

/**
 * The stone on each point. A move on a taken point puts none down.
 * @param {Picture} picture
 */
export function stonesOf({ setup = [], moves = [] }) {
  /** @type {Map<string, { colour: string, ply: number }>} */
  const stones = new Map();
  for (const [index, { colour, point }] of [...setup, ...moves].entries()) {
    if (point !== "--" && !stones.has(point)) stones.set(point, { colour, ply: index + 1 - setup.length });
  }
  return stones;
}

/**
 * @param {Size} size
 * @param {Picture} picture
 */
function pieces(size, picture) {
  const { moves = [], rows = [], forbidden = [], marks = [], labels = [], discs = [] } = picture;
  const stones = stonesOf(picture);
  /** @type {(point: string, props: Props, ...shapes: Child[]) => Child} */
  const put = (point, props, ...shapes) => {
    const place = placeOf(size, point);
    const transform = place && `translate(${UNIT * place.col} ${UNIT * place.row})`;
    return place && h("g", { transform, "data-point": point, ...props }, shapes);
  };
  const joined = (/** @type {string[]} */ row) => {
    const places = row.flatMap((point) => placeOf(size, point) ?? []);
    return h("polyline", { class: "row", points: places.map((at) => `${UNIT * at.col},${UNIT * at.row}`).join(" ") });
  };
  const marked = new Set(marks.flatMap(([point, shape]) => (shape === "frame" ? [] : [point])));
  return [
    discs.map(({ point, radius, kind, title }) =>
      put(point, { class: kind }, h("circle", { r: radius.toFixed(1) }, h("title", {}, title))),
    ),
    rows.map(joined),
    [...stones].map(([point, { colour, ply }]) => {
      const props = { class: ply > 0 && ply === moves.length ? `${colour} last` : colour, "data-ply": ply > 0 && ply };
      return put(point, props, h("circle", { r: 4.6 }), ply > 0 && !marked.has(point) && h("text", {}, ply));
    }),
    [...new Set(rows.flat())].map((point) => put(point, { class: "mark" }, h("circle", { r: 5 }))),
    forbidden.map((point) => put(point, { class: "foul" }, h("path", { d: CROSS }))),
    labels.map(({ point, text, kind }) => put(point, { class: kind }, h("rect", TILE), fitted(text))),
    marks.map(([point, shape]) => put(point, { class: `shape ${shape}` }, h("path", { d: SHAPES[shape] }))),
  ];
}

/**
 * @param {Size} size
 * @param {Picture} picture
 * @param {string} name
 * @param {...Child} more
 */
export function drawing(size, picture, name, ...more) {
  const stones = [...stonesOf(picture)];
  const whole = { x: -13, y: -8, width: UNIT * size.cols + 11, height: UNIT * size.rows + 11 };
  const box = picture.isCloseUp ? around(size, [...stonesOf(picture).keys()]) : whole;
  const listed = (/** @type {string} */ wanted) =>
    stones.flatMap(([point, { colour }]) => (colour === wanted ? [point] : [])).join(" ") || "none";
  const label = picture.discs ? name : `${name}. Black: ${listed("black")}. White: ${listed("white")}.`;
  return h(
    "svg",
    { class: "board", role: "img", "aria-label": label, viewBox: Object.values(box).join(" ") },
    h("rect", { class: "wood", rx: 2, ...box }),
    lines(size, !picture.isCloseUp),
    h("g", {}, pieces(size, picture)),
    more,
  );
}

/**
 * A board on which a person chooses points.
 * @param {Size} size
 * @param {Picture} picture
 * @param {(point: string) => unknown} choose
 */
export function playable(size, picture, choose, name = "Board") {
  const here = placeOf(size, cursor) ?? { row: size.rows >> 1, col: size.cols >> 1 };
  const point = pointName(size, here.row, here.col);
  const pointAt = (/** @type {number} */ row, /** @type {number} */ col) =>
    row >= 0 && row < size.rows && col >= 0 && col < size.cols ? pointName(size, row, col) : null;
  /** @type {Props["onkeydown"]} */
  const onkeydown = (event) => {
    const [down, right = 0] =
      { ArrowUp: [-1], ArrowDown: [1], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key] ?? [];
    if (event.altKey || (down === undefined && event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    if (down === undefined) return choose(point);
    cursor = pointAt(here.row + down, here.col + right) ?? point;
    return refresh();
  };
  /** @type {Props["onclick"]} */
  const onclick = ({ currentTarget, clientX, clientY }) => {
    const toBoard = /** @type {Element} */ (currentTarget).querySelector("svg")?.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
    const chosen = pointAt(Math.round(y / UNIT), Math.round(x / UNIT));
    if (chosen) choose(chosen);
  };
  const [x, y] = [UNIT * (here.col - 0.5), UNIT * (here.row - 0.5)];
  const content =
    stonesOf(picture).get(point)?.colour ??
    picture.labels?.find((label) => label.point === point)?.text ??
    (picture.forbidden?.includes(point) ? "forbidden" : "empty");
  return h(
    "div",
    {
      class: "goban",
      id: "board",
      tabindex: 0,
      role: "application",
      "aria-label": `${name}. The arrow keys choose a point, and Enter plays there.`,
      onkeydown,
      onclick,
      // A click gives it no focus, so the arrow keys still step through the game.
      onmousedown: (event) => event.preventDefault(),
    },
    drawing(size, picture, name, h("rect", { class: "cursor", x, y, width: UNIT, height: UNIT, rx: 2 })),
    h("span", { class: "unseen", "aria-live": "polite" }, cursor && `${point}, ${content}`),
  );
}
