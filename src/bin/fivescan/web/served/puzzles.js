// Puzzles from the games that pass the filter: one at a time, or a sheet to print.
//
// They come in sets. In the address, `sets` has for each set after the first the game that it starts at and the number
// of its first puzzle: `57:13,130:25`. `played` has the moves that were right, and `try` the last one.

import { drawing, playable, stonesOf } from "fivescan/common/board.js";
import { h } from "fivescan/common/dom.js";
import { other, playOn, readMoves } from "fivescan/common/notation.js";
import { address, amend, changed } from "fivescan/common/page.js";
import { actions, bench, button, linkButton, remark } from "fivescan/common/parts.js";
import { capital, counted } from "fivescan/common/words.js";
import { awaited, load, positionQuery } from "fivescan/served/api.js";
import { filterBar, selection } from "fivescan/served/filters.js";

/** @import { Child, Params, Query, View } from "fivescan/common/types.js" */
/** @import { Answers, Puzzle } from "./answers.js" */

const UNTRIED = { played: null, try: null, solution: null };

/** @param {Puzzle} puzzle */
const task = ({ replay, solution }) =>
  `${capital(readMoves(replay.moves).first)} wins with ${counted(solution.length ?? 0, "four")}`;

/**
 * @param {Answers["try"]} trial
 * @param {string} point
 * @param {string} defender
 * @param {string | undefined} foul
 */
function comment({ status, reply }, point, defender, foul = "a foul") {
  if (status === "won") return h("p", { class: "good" }, `Solved: nothing stops ${point}.`);
  if (status === "blocked") return h("p", { class: "good" }, `Right. The reply is ${reply}; go on.`);
  const fault = {
    refuted: `After ${point} and the reply ${reply}, the win is gone`,
    "no-four": `${point} makes no four, and so forces no reply`,
    forbidden: `${point} is forbidden to Black: ${foul}`,
    "too-slow": `After ${point}, ${defender} makes five at ${reply}`,
    unknown: `Whether ${point} wins could not be settled`,
  };
  return h("p", { class: "error" }, `${fault[status]}. Try another move.`);
}

/**
 * @param {Puzzle} puzzle
 * @param {number} number
 * @param {Params} params
 * @param {Child} steps
 */
function solving(puzzle, number, params, steps) {
  const { replay, id, key, ply } = puzzle;
  const start = readMoves(replay.moves);
  const line = puzzle.solution.line ?? [];
  const point = params.try;
  const right = params.played?.split(" ") ?? [];
  const before = positionQuery(replay, playOn(start, right));
  const asked = point ? load("try", { ...before, point }) : null;
  const { status, reply } = asked?.answer ?? {};
  const isRight = point && (status === "won" || status === "blocked");
  const played = params.solution ? line : isRight ? [...right, point, ...(reply ? [reply] : [])] : right;
  const position = playOn(start, played);
  const foul =
    status === "forbidden"
      ? load("position", before).answer?.forbidden.find((each) => each.point === point)?.foul
      : undefined;
  const isOpen = !params.solution && status !== "won" && (!asked || Boolean(asked.answer ?? asked.error));
  const choose = (/** @type {string} */ next) =>
    isOpen && !stonesOf(position).has(next) && amend({ played: played.join(" "), try: next });
  const said = params.solution
    ? h("p", {}, `The solution is ${line.join(" ")}.`)
    : asked && point
      ? awaited(asked, "Checking…", (trial) => comment(trial, point, capital(other(start.first)), foul))
      : h("p", {}, "Play the first four.");
  const players = [puzzle.black_player, puzzle.white_player].filter(Boolean).join(" – ");
  const panel = h(
    "div",
    { class: "card" },
    h("h2", {}, `${number}. ${task(puzzle)}`),
    h("div", { class: "said-of-try", "aria-live": "polite" }, said),
    actions(
      button("Start again", () => amend(UNTRIED)),
      button("Show the solution", () => amend({ ...UNTRIED, solution: true })),
    ),
    steps,
    remark(
      `Under ${replay.rule}. Difficulty ${puzzle.difficulty} of 5. `,
      h("a", { href: address("game", { id, key, ply }) }, `Open the game ${players}`.trim()),
    ),
  );
  return bench(
    playable(replay, { ...position, marks: point && status && !isRight ? [[point, "cross"]] : [] }, choose),
    panel,
  );
}

/**
 * @param {Puzzle[]} puzzles
 * @param {number} first The number of the first.
 */
function sheet(puzzles, first) {
  const figures = puzzles.map((puzzle, place) => {
    const board = drawing(puzzle.replay, readMoves(puzzle.replay.moves), `Puzzle ${first + place}`);
    return h("figure", {}, board, h("figcaption", {}, `${first + place}. ${task(puzzle)} (${puzzle.replay.rule})`));
  });
  const answers = puzzles.map(({ solution }) => h("li", {}, solution.line?.join(" ")));
  return [
    h("div", { class: "sheet" }, figures),
    h("section", { class: "answers" }, h("h2", {}, "Answers"), h("ol", { start: first }, answers)),
  ];
}

/** @type {View} */
export function puzzlesView(params) {
  const sets = params.sets?.split(",") ?? [];
  const [offset = 0, first = 1] = sets.at(-1)?.split(":").map(Number) ?? [];
  const to = (/** @type {Query} */ changes) => changed({ ...UNTRIED, ...changes });
  const content = awaited(
    load("puzzles", { ...selection(params), offset }),
    "Looking for puzzles…",
    ({ puzzles, next }) => {
      const after = first + puzzles.length;
      const later = next !== null && to({ sets: [...sets, `${next}:${after}`].join(), number: null });
      const earlier = sets.length > 0 && to({ sets: sets.slice(0, -1).join(), number: first - 1 });
      const number = Math.max(first, Math.min(Number(params.number) || first, after - 1));
      const puzzle = puzzles[number - first];
      if (!puzzle) {
        const links = actions(linkButton("Previous", earlier), linkButton("Try the next games", later));
        return h(
          "div",
          { class: "empty" },
          h("p", { role: "status" }, "These games have no win by fours with a single solution."),
          links,
        );
      }
      if (params.sheet) {
        const links = [
          linkButton("Solve on the board", to({ sheet: null })),
          linkButton("Previous sheet", earlier),
          linkButton("Next sheet", later),
        ];
        return [
          actions(
            button("Print", () => print(), { class: "primary" }),
            links,
          ),
          sheet(puzzles, first),
        ];
      }
      const steps = actions(
        linkButton("Previous", number > first ? to({ number: number - 1 }) : earlier),
        linkButton("Next puzzle", number + 1 < after ? to({ number: number + 1 }) : later),
        linkButton("Sheet to print", to({ sheet: true })),
      );
      return solving(puzzle, number, params, steps);
    },
  );
  const title = params.sheet ? `Puzzles from ${first}` : `Puzzle ${params.number ?? first}`;
  return { title, content: [filterBar("Puzzles", params), content] };
}
