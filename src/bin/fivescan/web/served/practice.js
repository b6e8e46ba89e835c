// Judging a person's move, and answering it.

import { h } from "fivescan/common/dom.js";
import { toMove } from "fivescan/common/notation.js";
import { amend, current } from "fivescan/common/page.js";
import { button } from "fivescan/common/parts.js";
import { capital } from "fivescan/common/words.js";
import { awaited, load, positionQuery } from "fivescan/served/api.js";
import { playLine } from "fivescan/served/lines.js";
import { moveVerdict } from "fivescan/served/solver.js";

/** @import { Study } from "fivescan/common/replay.js" */
/** @import { Params } from "fivescan/common/types.js" */
/** @import { Answers } from "./answers.js" */

/**
 * In practice, the side that a person plays is `practice`. After their move, `judge` is the line that ends in it, and
 * `due` is set until the solver has answered.
 * @param {Study} study
 * @param {Params} params
 * @param {boolean} isOver
 */
export function practiceNotes({ tree, replay, node, position }, { practice, judge, due }, isOver) {
  const isJudged = (/** @type {typeof node | null} */ each) => each && tree.lineTo(each) === judge;
  const own = [node, practice ? node.parent : null].find(isJudged);
  const before = own?.parent && positionQuery(replay, tree.positionAt(own.parent));
  const verdict =
    own?.move && before && moveVerdict(before, own.move, (line) => playLine(tree, own, line, { practice: null }));
  if (!practice || isOver) return verdict;
  const stop = button("Stop", () => amend({ practice: null }), { class: "small" });
  if (toMove(position) === practice)
    return [verdict, h("p", {}, `Try a move for ${capital(practice)}; the solver answers. `, stop)];
  if (own !== node || !due || !replay.rule) return verdict;
  const answer = (/** @type {Answers["reply"]} */ { move }) => {
    const drawn = () => move && current().params.due && playLine(tree, node, [move], { due: null });
    return h("span", { drawn });
  };
  return [verdict, awaited(load("reply", positionQuery(replay, position)), "The solver is thinking…", answer)];
}
