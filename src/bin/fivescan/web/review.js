// Where a game was won and lost, and forced wins.

import { ask, later, RuleNeeded } from "./api.js";
import { button, capital, counted, fill, html } from "./dom.js";
import { other } from "./notation.js";
import { amend } from "./route.js";

/**
 * Searches a position, and offers to play through the win.
 * @param {import("./api.js").Query} position
 * @param {AbortSignal} signal
 * @param {(line: string[]) => void} [play]
 */
export function forcedWin(position, signal, play) {
  return later("Searching…", async () => {
    if (!position.rule) throw new RuleNeeded("this game names no rule, and a forced win depends on the rule");
    const { to_move: colour, vcf, forced } = await ask("solve", position, { signal });
    const { status, line } = forced;
    const side = capital(colour);
    if (status === "none") return [html("p", {}, `${side} has no forced win here.`)];
    if (!line) return [html("p", {}, `The search reached its limit, so whether ${side} has a forced win is open.`)];
    const words = `${side} wins by ${vcf.status === "win" ? "fours" : "threats"}: ${line.join(" ")}. `;
    return [html("p", {}, words, play && button("Play through it", () => play(line)))];
  });
}

/**
 * @param {import("./game.js").Study} study
 * @param {import("./route.js").Params} params
 * @param {AbortSignal} signal
 */
export function reviewPanel(study, params, signal) {
  const content = html("div", { "aria-live": "polite" });
  const start = () => {
    amend({ review: "true" });
    const review = () => ask("review", { id: study.game.id }, { signal });
    fill(
      content,
      later("Reviewing…", async () => findings(await review(), study)),
    );
  };
  if (params.review) start();
  else
    fill(
      content,
      html(
        "p",
        { class: "spread" },
        "Find the losing move, and the wins that were let go.",
        button("Review", start, { class: "primary" }),
      ),
    );
  return html("section", { class: "card" }, html("h2", {}, "Review"), content);
}

/**
 * @param {import("./answers.js").Review} review
 * @param {import("./game.js").Study} study
 */
function findings({ losing_move: losing, missed, open_plies: open }, study) {
  /**
   * @param {string} label
   * @param {number} from
   * @param {string[] | null | undefined} line
   */
  const toLine = (label, from, line) => line && button(label, () => study.show(from, line, from + 1));
  /**
   * @param {import("./answers.js").Mistake} mistake
   * @param {string} words
   * @param {import("./dom.js").Child[]} lines
   */
  const item = ({ ply, colour, move }, words, lines) => {
    const jump = button(`Go to move ${ply}`, () => study.show(0, [], ply));
    const sentence = html("p", {}, html("b", {}, `${capital(colour)}'s ${move}`), ` ${words}`);
    return html("div", { class: "mistake" }, sentence, html("p", { class: "actions" }, jump, ...lines));
  };
  const items = missed.map((miss) =>
    item(miss, `${miss.settled ? "lets" : "may let"} a forced win go.`, [
      toLine("Play the missed win", miss.ply - 1, miss.win?.line),
    ]),
  );
  if (losing) {
    const { move } = losing.defence;
    const defence = move ? `${move} holds.` : "Whether another move holds is open.";
    const words = `loses. ${defence}${losing.settled ? "" : " Whether the game was lost earlier is open."}`;
    const win = toLine(`Play ${capital(other(losing.colour))}'s win`, losing.ply, losing.win?.line);
    items.push(item(losing, words, [win, toLine("Play the defence", losing.ply - 1, move ? [move] : null)]));
  }
  return [
    ...items,
    items.length === 0 && html("p", {}, "No losing move and no missed win were found."),
    open.length > 0 && html("p", { class: "dim" }, `The search left ${counted(open.length, "turn")} open.`),
  ];
}
