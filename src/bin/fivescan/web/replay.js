// A board with the controls to step through a game.

import { Board } from "./board.js";
import { button, capital, html } from "./dom.js";
import { readMoves } from "./notation.js";

/**
 * What `render/replay.rs` writes.
 * @typedef {object} ReplayData
 * @property {number} rows
 * @property {number} cols
 * @property {string | null} rule
 * @property {string} moves
 * @property {string} story
 * @property {number | null} end
 * @property {string[][]} deciding_rows
 * @property {[string, string][]} findings
 * @property {number | null} faulty_ply
 */

export class Replay {
  /**
   * It opens at the faulty move, or else at the end.
   * @param {ReplayData} data
   */
  constructor(data) {
    this.data = data;
    this.game = readMoves(data.moves);
    /** The moves that are stepped through, which may be another line than the game's. */
    this.line = this.game.moves;
    this.ply = data.faulty_ply ?? this.line.length;
    /** Called after each step. */
    this.onStep = () => {};
    this.board = new Board(data, "Board");
    // A browser that restored the slider after Back would leave the board behind.
    this.slider = html("input", { type: "range", min: 0, "aria-label": "Move", autocomplete: "off" });
    this.slider.addEventListener("input", () => this.goTo(this.slider.valueAsNumber));
    this.output = html("output");
    const step = (/** @type {string} */ name, /** @type {string} */ sign, /** @type {number} */ plies) =>
      button(sign, () => this.goTo(this.ply + plies), { "aria-label": name, title: name });
    const back = [step("First move", "«", -Infinity), step("Back", "‹", -1)];
    const forth = [step("Next", "›", 1), step("Last move", "»", Infinity)];
    const controls = html("div", { class: "controls" }, ...back, this.slider, ...forth);
    this.element = html("div", { class: "stepper" }, this.board.element, controls, this.output);
    this.draw();
  }

  /** The game as far as it is shown. */
  position() {
    return { ...this.game, moves: this.line.slice(0, this.ply) };
  }

  /** @param {number} ply */
  goTo(ply) {
    this.ply = Math.max(0, Math.min(this.line.length, ply));
    this.draw();
    this.onStep();
  }

  /** @param {import("./board.js").Picture} more */
  draw(more = {}) {
    const hasEnded = this.line === this.game.moves && this.ply >= (this.data.end ?? 0);
    this.board.draw({ ...this.position(), rows: hasEnded ? this.data.deciding_rows : [], ...more });
    Object.assign(this.slider, { max: this.line.length, value: this.ply });
    const move = this.line[this.ply - 1];
    const action = move && `${capital(move.colour)} ${move.point === "--" ? "passes" : `plays ${move.point}`}`;
    this.output.textContent = `Move ${this.ply} of ${this.line.length}: ${action ?? "the start"}`;
    this.slider.ariaValueText = this.output.textContent;
  }

  /** @param {KeyboardEvent} event */
  stepByKey(event) {
    const plies = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    const isTyping = event.target instanceof Element && event.target.matches("input, select");
    if (!plies || isTyping || event.defaultPrevented || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.goTo(this.ply + plies);
  }
}

/**
 * Who had which colour.
 * @param {import("./dom.js").Child} black
 * @param {import("./dom.js").Child} white
 */
export function players(black, white) {
  const side = (/** @type {string} */ colour, /** @type {import("./dom.js").Child} */ name) =>
    html("span", { class: `side ${colour}` }, html("small", {}, `${capital(colour)} `), name || "unnamed");
  return html("span", { class: "sides" }, side("black", black), " ", side("white", white));
}

/**
 * The verdict and the findings, in sentences.
 * @param {ReplayData} data
 */
export function verdict({ story, findings, rule, deciding_rows: rows }) {
  const told = findings.map(([code, text]) => html("p", {}, html("em", {}, code), ` ${capital(text)}.`));
  const rings = rows.length > 0 && ` Rings mark ${rows.map((row) => row.join(" ")).join(", and ")}.`;
  const isTold = findings.some(([, text]) => text.includes(story));
  const note = html(
    "p",
    { class: "dim" },
    rule ? `Judged under ${rule}.` : "It names no rule, and every rule gives this verdict.",
    rings,
  );
  return html("div", {}, !isTold && html("p", {}, `${capital(story)}.`), ...told, note);
}
