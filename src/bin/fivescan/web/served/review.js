// Where a game was won and lost.

import { h } from "fivescan/common/dom.js";
import { other } from "fivescan/common/notation.js";
import { amend } from "fivescan/common/page.js";
import { actions, button, remark, section } from "fivescan/common/parts.js";
import { capital, counted } from "fivescan/common/words.js";
import { awaited, load, positionQuery } from "fivescan/served/api.js";
import { playLine } from "fivescan/served/lines.js";
import { adjudication } from "fivescan/served/solver.js";

/** @import { Study } from "fivescan/common/replay.js" */
/** @import { Tree } from "fivescan/common/tree.js" */
/** @import { Child, Query } from "fivescan/common/types.js" */
/** @import { Mistake, Review } from "./answers.js" */

/**
 * @param {Review} review
 * @param {Tree} tree
 */
function findings({ losing_move: losing, missed, open_plies: open }, tree) {
  const game = tree.follow("");
  const toLine = (
    /** @type {string} */ label,
    /** @type {number} */ from,
    /** @type {string[] | null | undefined} */ line,
  ) => line && button(label, () => playLine(tree, game[from] ?? tree.root, line, { practice: null }));
  /** @type {(mistake: Mistake, words: string, ...lines: Child[]) => Child} */
  const item = ({ ply, colour, move }, words, ...lines) => {
    // The board is put before the move, so that the next click is the try of the side that went wrong.
    const jump = button(`Go to move ${ply}`, () => amend({ line: null, ply: ply - 1, practice: colour }));
    const sentence = h("p", {}, h("b", {}, `${capital(colour)}'s ${move}`), ` ${words}`);
    return h("div", { class: "mistake" }, sentence, actions(jump, lines));
  };
  const items = missed.map((miss) =>
    item(
      miss,
      `${miss.settled ? "lets" : "may let"} a forced win go.`,
      toLine("Play the missed win", miss.ply - 1, miss.win?.line),
    ),
  );
  if (losing) {
    const { move } = losing.defence;
    const defence = move ? `${move} holds.` : "Whether another move holds is open.";
    const words = `loses. ${defence}${losing.settled ? "" : " Whether the game was lost earlier is open."}`;
    const win = toLine(`Play ${capital(other(losing.colour))}'s win`, losing.ply, losing.win?.line);
    items.push(item(losing, words, win, toLine("Play the defence", losing.ply - 1, move ? [move] : null)));
  }
  return [
    items,
    items.length === 0 && h("p", {}, "No losing move and no missed win were found."),
    open.length > 0 && remark(`The search left ${counted(open.length, "turn")} open.`),
  ];
}

/**
 * @param {Study} study
 * @param {Query} which The game, as the routes take it.
 * @param {boolean} isWanted
 */
export function reviewPanel({ tree, replay }, which, isWanted) {
  if (!isWanted) {
    const start = button("Review", () => amend({ review: true }), { class: "primary" });
    return section(
      "review",
      "Review",
      h("p", { class: "spread" }, "Find the losing move, and the wins that were let go.", start),
    );
  }
  const end = tree.follow("")[tree.game.moves.length] ?? tree.root;
  const proof = () =>
    adjudication(positionQuery(replay, tree.game), (line) => playLine(tree, end, line, { practice: null }));
  const content = awaited(load("review", which), "Reviewing…", (review) => [
    findings(review, tree),
    replay.end === null && proof(),
  ]);
  return section("review", "Review", h("div", { "aria-live": "polite" }, content));
}
