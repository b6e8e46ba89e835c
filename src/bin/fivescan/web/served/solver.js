// What the solver says of a position or a move.

import { h } from "fivescan/common/dom.js";
import { other } from "fivescan/common/notation.js";
import { button, remark } from "fivescan/common/parts.js";
import { capital } from "fivescan/common/words.js";
import { awaited, load, RuleNeeded } from "fivescan/served/api.js";

/** @import { Child, Move, Query } from "fivescan/common/types.js" */
/** @import { Answers, Asked } from "./answers.js" */

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Query} position
 * @returns {Asked<Answers[Route]>}
 */
const search = (route, position) =>
  position.rule
    ? load(route, position)
    : { error: new RuleNeeded("this game names no rule, and a search depends on the rule") };

/**
 * Searches a position, and offers to play through the win.
 * @param {Query} position
 * @param {(line: string[]) => void} play
 * @param {() => void} [prove]
 */
export const forcedWin = (position, play, prove) =>
  awaited(search("solve", position), "Searching…", ({ to_move: colour, vcf, vct, forced: { status, line } }) => {
    const side = capital(colour);
    if (status === "none") return h("p", {}, `${side} has no forced win here.`);
    if (!line) return h("p", {}, `The search reached its limit, so whether ${side} has a forced win is open.`);
    return [
      h("p", {}, `${side} wins by ${vcf.status === "win" ? "fours" : "threats"}: ${line.join(" ")}.`),
      h(
        "p",
        { class: "actions" },
        button("Play through it", () => play(line)),
        prove && vct.status === "win" && button("Show every defence", prove),
      ),
    ];
  });

/**
 * Whether a move wins, holds or loses for the side that made it.
 * @param {Query} before
 * @param {Move} move
 * @param {(line: string[]) => void} play
 */
export const moveVerdict = (before, { colour, point }, play) =>
  awaited(search("move", { ...before, point }), `Judging ${point}…`, ({ status, line }) => {
    const words = {
      wins: "wins.",
      holds: `holds: ${capital(other(colour))} has no forced win.`,
      loses: line?.length ? `loses to ${line.join(" ")}.` : "loses.",
      unknown: "could not be settled within the search's limit.",
    };
    const kind = { wins: "good", holds: "good", loses: "error", unknown: "" }[status];
    const show = line?.[0] && button("Show why", () => play(line), { class: "small" });
    return h("p", { class: `verdict-of-move ${kind}` }, `${capital(colour)}'s ${point} ${words[status]} `, show);
  });

/**
 * The result of a game that the board does not decide.
 * @param {Query} position
 * @param {(line: string[]) => void} play
 * @returns {Child}
 */
export const adjudication = (position, play) =>
  awaited(search("adjudicate", position), "Proving…", ({ proved, proof, proof_line: line, proof_open: isOpen }) => {
    if (isOpen) return remark("The search reached its limit before it could prove a result of the last position.");
    if (!proved) return remark("In the last position, neither side has a forced win.");
    const words = `The last position is ${proved === "draw" ? "a draw" : `won for ${capital(proved)}`} (${proof}).`;
    return h("p", { class: "spread" }, words, line?.[0] && button("Play the proof", () => play(line)));
  });
