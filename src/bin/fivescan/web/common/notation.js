// Points and moves as the library writes them.

/** @import { Colour, Move, Moves, Size } from "./types.js" */

/**
 * @param {Colour} colour
 * @returns {Colour}
 */
export const other = (colour) => (colour === "black" ? "white" : "black");

/**
 * @param {number} col From 0.
 * @returns {string}
 */
export const columnName = (col) =>
  (col < 26 ? "" : columnName(Math.floor(col / 26) - 1)) + String.fromCharCode(97 + (col % 26));

/**
 * @param {Size} size
 * @param {number} row From 0, at the top.
 * @param {number} col
 */
export const pointName = (size, row, col) => `${columnName(col)}${size.rows - row}`;

/**
 * The row and column of a point, if it is on the board.
 * @param {Size} size
 * @param {string} point
 */
export function placeOf(size, point) {
  const [, letters = "", rank] = point.match(/^([a-z]+)(\d+)$/) ?? [];
  const col = [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 96, 0) - 1;
  const row = size.rows - Number(rank);
  return row >= 0 && row < size.rows && col < size.cols ? { row, col } : null;
}

/**
 * @param {string} text
 * @param {Colour} due
 */
function readWords(text, due) {
  /** @type {Move[]} */
  const moves = [];
  for (const word of text.toLowerCase().match(/[bw]:|--|[a-z]+\d+/g) ?? []) {
    if (word.endsWith(":")) {
      due = word === "b:" ? "black" : "white";
    } else {
      moves.push({ colour: due, point: word });
      due = other(due);
    }
  }
  return { moves, due };
}

/**
 * @param {string} text Moves, after any stones that are set up and a bar.
 * @returns {Moves}
 */
export function readMoves(text) {
  const bar = text.indexOf("|");
  const setup = readWords(text.slice(0, bar + 1), "black").moves;
  const blackLeads = 2 * setup.filter((stone) => stone.colour === "black").length > setup.length;
  const { moves, due } = readWords(text.slice(bar + 1), blackLeads ? "white" : "black");
  return { setup, moves, first: moves[0]?.colour ?? due };
}

/** @param {Moves} game */
export const toMove = ({ moves, first }) => other(moves.at(-1)?.colour ?? other(first));

/**
 * The game with more points played, each by the side that is due.
 * @param {Moves} game
 * @param {string[]} points
 * @returns {Moves}
 */
export function playOn(game, points) {
  return { ...game, moves: [...game.moves, ...readWords(points.join(" "), toMove(game)).moves] };
}

/** @param {Moves} game */
export function writeMoves({ setup, moves, first }) {
  const words = (/** @type {Move[]} */ stones) => stones.map(({ colour, point }) => `${colour[0]}:${point}`);
  return [...words(setup), "|", `${first[0]}:`, ...words(moves)].join(" ");
}

/**
 * A position to look for. A colour is named only where it does not alternate.
 * @param {Move[]} moves
 */
export function stonesText(moves) {
  const stones = moves.filter(({ point }) => point !== "--");
  const word = (/** @type {Move} */ { colour, point }, /** @type {number} */ index) =>
    colour === (stones[index - 1]?.colour ?? "white") ? `${colour[0]}:${point}` : point;
  return stones.map(word).join(" ");
}

/**
 * @param {string} text Such as `15` or `15x19`.
 * @returns {Size}
 */
export function readSize(text) {
  const [rows = 15, cols = rows] = text.split("x").map((side) => Math.min(63, Number.parseInt(side, 10) || 15));
  return { rows: Math.max(1, rows), cols: Math.max(1, cols) };
}
