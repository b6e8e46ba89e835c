// The lines that are added to a game's tree. In the address, `tried` has a person's own with commas between them, and
// `proof` the line after which a win is proved against every defence.

import { amend, current } from "fivescan/common/page.js";
import { positionOf, Tree } from "fivescan/common/tree.js";

/** @import { Node } from "fivescan/common/tree.js" */
/** @import { Params, Query } from "fivescan/common/types.js" */
/** @import { Game, Proof } from "./answers.js" */

/** @type {{ from: unknown[], tree: Tree } | undefined} A library's tree is too large to be made at each step. */
let last;

/**
 * @param {Tree} tree
 * @param {Node} parent
 * @param {Proof} proof
 */
function graft(tree, parent, { move, is_repeat: isRepeat, next }) {
  const node = tree.add(`${tree.lineTo(parent)} ${move}`);
  const comment =
    move === "--"
      ? "A pass stands for every reply that is not listed."
      : isRepeat && "This position is proved in another line.";
  if (comment) node.notes = { ...node.notes, comments: [...(node.notes.comments ?? []), comment] };
  for (const each of next) graft(tree, node, each);
}

/**
 * @param {Game} game
 * @param {Params} params
 * @param {Proof | null | undefined} proof
 */
export function treeOf(game, params, proof) {
  const from = [game, params.tried, proof];
  if (last?.from.every((part, place) => part === from[place])) return last.tree;
  const tree = new Tree(game.replay, game.tree ?? undefined);
  for (const line of params.tried?.split(",") ?? []) tree.add(line);
  if (proof) graft(tree, tree.add(params.proof ?? ""), proof);
  last = { from, tree };
  return tree;
}

/**
 * Plays `points` after a node, as a variation unless the tree has them, and shows the first.
 * @param {Tree} tree
 * @param {Node} node
 * @param {string[]} points
 * @param {Query} more Other changes to the address.
 */
export function playLine(tree, node, points, more = {}) {
  const line = [tree.lineTo(node), ...points].join(" ");
  const known = tree.follow(line);
  const { moves } = positionOf(tree.game, line);
  const isKnown = moves.every(({ point }, place) => known[place + 1]?.move?.point === point);
  const others = (current().params.tried?.split(",") ?? []).filter((tried) => !line.startsWith(`${tried} `));
  amend({ line, ply: node.ply + 1, ...(!isKnown && { tried: [...others, line].join(",") }), ...more });
}

/**
 * Each added line from the start of the game, with the colour of each move.
 * @param {Tree} tree
 */
export function addedLines(tree) {
  const ends = tree.added.filter(({ children }) => children.length === 0);
  return ends.map((end) =>
    tree
      .positionAt(end)
      .moves.map(({ colour, point }) => `${colour[0]}:${point}`)
      .join(" "),
  );
}
