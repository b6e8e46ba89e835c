// Stepping through a game and its variations. The address has the `line` that is followed, and the `ply` in it.

import { h } from "fivescan/common/dom.js";
import { amend } from "fivescan/common/page.js";
import { button, followCurrent, name, remark } from "fivescan/common/parts.js";
import { capital, counted, resultText } from "fivescan/common/words.js";

/** @import { Picture } from "./board.js" */
/** @import { Listed, Replay } from "./data.js" */
/** @import { Node, Tree } from "./tree.js" */
/** @import { Child, Params } from "./types.js" */

/** The most other moves that the list shows beside one move. */
const MOST_ALTERNATIVES = 8;

/** @param {Node} node */
const pointText = ({ move }) => (move?.point === "--" ? "pass" : (move?.point ?? ""));

/**
 * A label on a node's own move is its name, and shows before it is played.
 * @param {Node} node
 */
const ownLabel = ({ move, notes }) => notes.labels?.find(([point]) => point === move?.point)?.[1];

export class Study {
  /**
   * @param {Replay} replay
   * @param {Tree} tree
   * @param {Params} params
   * @param {number} [usualPly] Without one, it opens at the faulty move, or else at the end.
   */
  constructor(replay, tree, params, usualPly = replay.faulty_ply ?? tree.game.moves.length) {
    this.replay = replay;
    this.tree = tree;
    this.line = tree.follow(params.line ?? "");
    const ply = Number.parseInt(params.ply ?? "", 10);
    this.node = this.at(Number.isNaN(ply) ? usualPly : ply);
    this.position = tree.positionAt(this.node);
    /** Whether the board is the game's own, once that was decided or broken off. */
    this.isAtEnd = this.node.origin === "game" && this.node.ply >= (replay.end ?? tree.game.moves.length);
  }

  /** @param {number} ply */
  at(ply) {
    return this.line[Math.max(0, Math.min(this.line.length - 1, ply))] ?? this.tree.root;
  }

  /**
   * @param {Node} node
   * @param {Node} through A later node that the line is to take.
   */
  goTo(node, through = node) {
    const isOnLine = this.line[through.ply] === through;
    amend(isOnLine ? { ply: node.ply } : { ply: node.ply, line: this.tree.lineTo(through) });
  }

  /** @param {number} plies */
  step(plies) {
    this.goTo(this.at(this.node.ply + plies));
  }

  /**
   * Up and Down choose among the next moves at a fork, and elsewhere among the moves that could replace the last.
   * @param {KeyboardEvent} event
   */
  onKey(event) {
    const plies = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    const turn = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const isAtFork = this.node.children.length > 1;
    const chosen = isAtFork ? this.at(this.node.ply + 1) : this.node;
    const choices = chosen.parent?.children ?? [];
    const next = turn && choices.length > 1 && choices.at((choices.indexOf(chosen) + turn) % choices.length);
    if (plies) this.step(plies);
    else if (next) this.goTo(isAtFork ? this.node : next, next);
    else return;
    event.preventDefault();
  }

  /** @returns {Picture} */
  picture() {
    const { move, notes, children } = this.node;
    const texts = new Map(notes.labels?.filter(([point]) => point !== move?.point));
    for (const child of children) {
      const text = ownLabel(child) ?? (children.length > 1 ? "•" : null);
      if (child.move && text && !texts.has(child.move.point)) texts.set(child.move.point, text);
    }
    const next = children.length > 1 && this.at(this.node.ply + 1).move?.point;
    const labels = [...texts].map(([point, text]) => ({ point, text, kind: point === next ? "hint top" : "hint" }));
    return { ...this.position, labels, marks: notes.marks, rows: this.isAtEnd ? this.replay.deciding_rows : [] };
  }

  controls() {
    const { ply, move } = this.node;
    const step = (/** @type {string} */ title, /** @type {string} */ sign, /** @type {number} */ plies) =>
      button(sign, () => this.step(plies), { "aria-label": title, title });
    const action = move && `${capital(move.colour)} ${move.point === "--" ? "passes" : `plays ${move.point}`}`;
    const words = `Move ${ply} of ${this.line.length - 1}: ${action ?? "the start"}`;
    const slider = h("input", {
      type: "range",
      "aria-label": "Move",
      "aria-valuetext": words,
      // A browser that restored the slider after Back would leave the board behind.
      autocomplete: "off",
      max: this.line.length - 1,
      value: ply,
      oninput: ({ target }) => this.goTo(this.at(target.valueAsNumber)),
    });
    const back = [step("First move", "«", -Infinity), step("Back", "‹", -1)];
    const forth = [step("Next", "›", 1), step("Last move", "»", Infinity)];
    return h("div", { class: "controls" }, back, h("div", {}, h("output", {}, words), slider), forth);
  }

  /**
   * What is said of the position. Its height is fixed, so that what is below it keeps still.
   * @param {Child} first
   * @param {Child} last
   */
  notes(first = null, last = null) {
    const { notes, origin, ply } = this.node;
    const { story, findings, faulty_ply: faulty, deciding_rows: rows } = this.replay;
    const shown = this.isAtEnd || (origin === "game" && ply === faulty) ? findings : [];
    const isTold = shown.some(([, text]) => text.includes(story));
    return h(
      "div",
      { class: "notes", tabindex: 0, role: "region", "aria-label": "Notes", "aria-live": "polite" },
      first,
      this.node === this.tree.firstFork() && remark(`${counted(this.node.lines, "line")} branch off from here.`),
      shown.map(([code, text]) => h("p", {}, h("em", {}, code), ` ${capital(text)}.`)),
      notes.name && h("p", {}, h("b", {}, notes.name)),
      notes.comments?.map((comment) => h("blockquote", {}, comment)),
      this.isAtEnd && !isTold && h("p", {}, `${capital(story)}.`),
      this.isAtEnd && rows.length > 0 && remark(`Rings mark ${rows.map((row) => row.join(" ")).join(", and ")}.`),
      last,
    );
  }

  /**
   * @param {Node} node
   * @param {Child} text
   * @param {boolean} isCurrent
   */
  moveButton(node, text, isCurrent) {
    const hasComment = Boolean(node.notes.comments);
    const mark = hasComment && h("span", { class: "said", role: "img", "aria-label": "has a comment" }, "✎");
    const props = { key: "", class: node.origin, tabindex: -1, "aria-current": isCurrent && "step" };
    return button([text, node.notes.is_marked && " !", mark], () => this.goTo(node), props);
  }

  /** The moves that the tree has from here. */
  forks() {
    const { children, ply } = this.node;
    const item = (/** @type {Node} */ child) => {
      const label = ownLabel(child) ?? this.node.notes.labels?.find(([point]) => point === child.move?.point)?.[1];
      const text = label ? `${label}: ${pointText(child)}` : pointText(child);
      const lines = child.lines > 1 && h("span", { class: "dim lines" }, counted(child.lines, "line"));
      return this.moveButton(child, [text, " ", lines], child === this.line[ply + 1]);
    };
    const title = h(
      "span",
      { class: "dim" },
      children.length > 0 ? counted(children.length, "next move") : "The line ends",
    );
    const props = { class: "forks", role: "group", "aria-label": "Next moves", tabindex: 0, drawn: followCurrent };
    return h("div", props, title, children.map(item));
  }

  /** The line that is followed, and under each of its moves those that branch off there. */
  moveList() {
    const item = (/** @type {Node} */ node) => {
      const others = node.parent?.children.filter((other) => other !== node) ?? [];
      const shown = others.slice(0, MOST_ALTERNATIVES).map((other) => this.moveButton(other, pointText(other), false));
      const hidden = others.length - shown.length;
      const more =
        hidden > 0 && button(`${hidden} more`, () => this.step(node.ply - 1 - this.node.ply), { tabindex: -1 });
      return [
        h("li", { key: `${node.ply}` }, this.moveButton(node, `${node.ply}. ${pointText(node)}`, node === this.node)),
        others.length > 0 && h("li", { class: "others", key: `or ${node.ply}` }, `or ${node.ply}.`, shown, more),
      ];
    };
    const props = { class: "moves", "aria-label": "Moves", tabindex: 0, drawn: followCurrent };
    return this.line.length > 1 && h("ol", props, this.line.slice(1).map(item));
  }
}

/**
 * Who had which colour, and the result.
 * @param {Listed} game
 * @param {string} otherwise The heading of a game without names.
 * @param {(player: string) => string} addressOf
 */
export function gameHeading(game, otherwise, addressOf) {
  const side = (/** @type {string} */ colour, /** @type {string | null} */ player) =>
    h(
      "span",
      { class: `side ${colour}` },
      h("span", { class: "unseen" }, `${capital(colour)} `),
      player ? h("a", { href: addressOf(player) }, name(player)) : "unnamed",
    );
  const sides = [side("black", game.black_player), " ", side("white", game.white_player)];
  const findings = game.findings.map((code) => [" ", h("em", {}, code)]);
  const result = (game.result || game.disputed) && h("span", {}, resultText(game));
  return h(
    "h1",
    { class: "sides" },
    game.black_player || game.white_player ? sides : name(otherwise),
    " ",
    result,
    findings,
  );
}

/** Brings what is said of the position into view, as the answer to a question comes there. */
export const showNotes = () => document.querySelector(".notes")?.scrollIntoView({ block: "nearest" });

/** @param {Replay} replay */
export const ruleText = ({ rule }) => rule ?? "none is named, and every rule gives this verdict";
