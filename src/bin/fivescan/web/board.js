// The board, drawn as `render/svg.rs` draws it, and played on by pointer or keyboard.

import { html, svg } from "./dom.js";
import { columnName, placeOf, pointName } from "./notation.js";

/**
 * @typedef {object} Picture
 * @property {import("./notation.js").Move[]} [setup] Stones without a number.
 * @property {import("./notation.js").Move[]} [moves]
 * @property {number} [countFrom] How many of the moves have no number either.
 * @property {string[][]} [rows] Rows of stones to ring and join.
 * @property {string[]} [forbidden]
 * @property {{ point: string, text: string, detail?: string, kind?: string }[]} [hints]
 */

const UNIT = 10;

/** Where the keyboard last was, so that it stays there when a board is made anew. */
let cursor = "";

export class Board {
  /**
   * @param {import("./notation.js").Size} size
   * @param {string} name
   */
  constructor(size, name) {
    this.size = size;
    this.name = name;
    /** @type {Map<string, string>} What is on each point, in words. */
    this.contents = new Map();
    this.pieces = svg("g");
    const box = { x: -13, y: -8, width: UNIT * size.cols + 11, height: UNIT * size.rows + 11 };
    const viewBox = Object.values(box).join(" ");
    const wood = svg("rect", { class: "wood", rx: 2, ...box });
    this.drawing = svg("svg", { class: "board", role: "img", viewBox }, wood, ...this.lines(), this.pieces);
    this.element = html("div", { class: "goban" }, this.drawing);
    this.draw({});
  }

  lines() {
    const { rows, cols } = this.size;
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
      svg("path", { class: "grid", d: grid.join("") }),
      ...dots.map(({ row, col }) => svg("circle", { class: "star", cx: UNIT * col, cy: UNIT * row, r: 0.9 })),
      ...down.map((col) => svg("text", { x: UNIT * col, y: UNIT * rows - 1 }, columnName(col))),
      ...across.map((row) => svg("text", { x: -9, y: UNIT * row }, rows - row)),
    ];
  }

  /**
   * @param {string} point
   * @param {import("./dom.js").Attributes} attributes
   * @param {...import("./dom.js").Child} shapes
   */
  put(point, attributes, ...shapes) {
    const place = placeOf(this.size, point);
    if (!place) return;
    const transform = `translate(${UNIT * place.col} ${UNIT * place.row})`;
    this.pieces.append(svg("g", { transform, "data-point": point, ...attributes }, ...shapes));
  }

  /** @param {Picture} picture */
  draw({ setup = [], moves = [], countFrom = 0, rows = [], forbidden = [], hints = [] }) {
    this.pieces.replaceChildren();
    this.contents.clear();
    for (const [index, { colour, point }] of [...setup, ...moves].entries()) {
      if (this.contents.has(point) || !placeOf(this.size, point)) continue;
      const number = index + 1 - setup.length - countFrom;
      const isLast = moves.length > 0 && index + 1 === setup.length + moves.length;
      const attributes = { class: `${colour}${isLast ? " last" : ""}`, "data-ply": number > 0 && number };
      this.put(point, attributes, svg("circle", { r: 4.6 }), number > 0 && svg("text", {}, number));
      this.contents.set(point, colour);
    }
    for (const row of rows) this.join(row);
    for (const point of new Set(rows.flat())) this.put(point, { class: "mark" }, svg("circle", { r: 5 }));
    for (const point of forbidden) {
      this.put(point, { class: "foul" }, svg("path", { d: "m-2.4 -2.4l4.8 4.8m0 -4.8l-4.8 4.8" }));
      this.contents.set(point, "forbidden");
    }
    for (const { point, text, detail, kind = "hint" } of hints) {
      const labels = [svg("text", { y: detail ? -1.5 : 0 }, text), detail && svg("text", { y: 2 }, detail)];
      this.put(point, { class: kind }, svg("circle", { r: 4.8 }), ...labels);
      this.contents.set(point, [text, detail].join(" "));
    }
    const listed = (/** @type {string} */ what) =>
      [...this.contents].flatMap(([point, content]) => (content === what ? [point] : [])).join(" ") || "none";
    const label = `${this.name}. Black: ${listed("black")}. White: ${listed("white")}.`;
    this.drawing.setAttribute("aria-label", label);
  }

  /** @param {string} point */
  hasStone(point) {
    return ["black", "white"].includes(this.contents.get(point) ?? "");
  }

  /** @param {string[]} row */
  join(row) {
    const places = row.flatMap((point) => placeOf(this.size, point) ?? []);
    const points = places.map((place) => `${UNIT * place.col},${UNIT * place.row}`).join(" ");
    this.pieces.prepend(svg("polyline", { class: "row", points }));
  }

  /**
   * Lets a person choose points.
   * @param {(point: string) => void} choose
   */
  onChoice(choose) {
    const { element, size } = this;
    const ring = svg("rect", { class: "cursor", width: UNIT, height: UNIT, rx: 2 });
    const voice = html("span", { class: "unseen", "aria-live": "polite" });
    const clamp = (/** @type {number} */ place, /** @type {number} */ length) =>
      Math.max(0, Math.min(length - 1, place));
    const here = () => placeOf(size, cursor) ?? { row: size.rows >> 1, col: size.cols >> 1 };
    const moveBy = (down = 0, right = 0) => {
      const row = clamp(here().row + down, size.rows);
      const col = clamp(here().col + right, size.cols);
      cursor = pointName(size, row, col);
      ring.setAttribute("transform", `translate(${UNIT * (col - 0.5)} ${UNIT * (row - 0.5)})`);
      voice.textContent = `${cursor}, ${this.contents.get(cursor) ?? "empty"}`;
    };
    this.drawing.append(ring);
    element.append(voice);
    Object.assign(element, { id: this.name.toLowerCase().replaceAll(" ", "-"), tabIndex: 0, role: "application" });
    element.ariaLabel = `${this.name}. The arrow keys choose a point, and Enter plays there.`;
    element.addEventListener("focus", () => moveBy());
    // After a click, the arrow keys still step through the game.
    element.addEventListener("mousedown", (event) => event.preventDefault());
    element.addEventListener("keydown", (event) => {
      const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
      if (event.altKey || (!step && event.key !== "Enter" && event.key !== " ")) return;
      event.preventDefault();
      if (!step) choose(cursor);
      moveBy(...(step ?? []));
    });
    this.drawing.addEventListener("click", (event) => {
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
        this.drawing.getScreenCTM()?.inverse(),
      );
      const row = Math.round(y / UNIT);
      const col = Math.round(x / UNIT);
      if (row === clamp(row, size.rows) && col === clamp(col, size.cols)) choose(pointName(size, row, col));
    });
  }
}
