// A game with its variations. In the address, a line is the number of moves that it shares with the game, and then its
// own: `6 m3 m13`.

import { other, playOn, readMoves } from "fivescan/common/notation.js";

/** @import { MoveTree, Notes, Replay } from "./data.js" */
/** @import { Move, Moves } from "./types.js" */

/**
 * @typedef {object} Node
 * @property {Move | null} move
 * @property {Node | null} parent
 * @property {Node[]} children
 * @property {number} ply
 * @property {number} lines How many go through it.
 * @property {"game" | "file" | "added"} origin The game itself, a variation in its file, or one that was added here.
 * @property {Notes} notes
 */

/**
 * The position at the end of a line.
 * @param {Moves} game
 * @param {string} line
 */
export function positionOf(game, line) {
  const [shared, ...words] = line.split(" ");
  return playOn({ ...game, moves: game.moves.slice(0, Number(shared) || 0) }, words);
}

/**
 * The nodes from the start up to this one.
 * @param {Node} last
 */
export function pathTo(last) {
  const path = [];
  for (let node = /** @type {Node | null} */ (last); node; node = node.parent) path.push(node);
  return path.reverse();
}

/**
 * @param {Node} parent
 * @param {Move} move
 */
const childWith = (parent, { colour, point }) =>
  parent.children.find(({ move }) => move?.point === point && move.colour === colour);

export class Tree {
  /**
   * @param {Replay} replay
   * @param {MoveTree} [variations]
   */
  constructor(replay, variations) {
    this.game = readMoves(replay.moves);
    /** @type {Node} */
    this.root = {
      move: null,
      parent: null,
      children: [],
      ply: 0,
      lines: 1,
      origin: "game",
      notes: variations?.nodes[0] ?? {},
    };
    /** @type {Node[]} */
    this.added = [];
    this.game.moves.reduce((node, move) => this.child(node, move, "game"), this.root);
    const nodes = [this.root];
    for (const { parent, move, ...notes } of variations?.nodes.slice(1) ?? []) {
      const [side, point = ""] = move?.split(":") ?? [];
      const node = this.child(nodes[parent] ?? this.root, { colour: side === "b" ? "black" : "white", point }, "file");
      nodes.push(Object.assign(node, { notes }));
    }
  }

  /**
   * It is made if it is new.
   * @param {Node} parent
   * @param {Move} move
   * @param {Node["origin"]} origin
   */
  child(parent, move, origin) {
    const known = childWith(parent, move);
    if (known) return known;
    /** @type {Node} */
    const node = { move, parent, children: [], ply: parent.ply + 1, lines: 1, origin, notes: {} };
    if (parent.children.push(node) > 1) for (const above of pathTo(parent)) above.lines += 1;
    if (origin === "added") this.added.push(node);
    return node;
  }

  /**
   * Returns its last node.
   * @param {string} line
   */
  add(line) {
    return positionOf(this.game, line).moves.reduce((node, move) => this.child(node, move, "added"), this.root);
  }

  /**
   * The nodes of a line, as far as the tree has them, and from there on the first of each fork.
   * @param {string} line
   */
  follow(line) {
    let node = this.root;
    for (const move of positionOf(this.game, line).moves) {
      const next = childWith(node, move);
      if (!next) break;
      node = next;
    }
    while (node.children[0]) node = node.children[0];
    return pathTo(node);
  }

  /** The first node of the game at which its file has variations. */
  firstFork() {
    return this.follow("").find(({ children }) => children[1]?.origin === "file");
  }

  /**
   * The line that ends at a node.
   * @param {Node} last
   */
  lineTo(last) {
    const own = pathTo(last).filter(({ origin }) => origin !== "game");
    const words = own.map(({ move, parent }) => {
      const due = parent?.move ? other(parent.move.colour) : this.game.first;
      return move?.colour === due ? move.point : `${move?.colour[0]}:${move?.point}`;
    });
    return [last.ply - own.length, ...words].join(" ");
  }

  /**
   * @param {Node} node
   * @returns {Moves}
   */
  positionAt(node) {
    return { ...this.game, moves: pathTo(node).flatMap(({ move }) => move ?? []) };
  }
}
