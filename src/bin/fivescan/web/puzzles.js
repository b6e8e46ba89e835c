// Puzzles from the games that pass the filter: one at a time, or a sheet to print.

import { ask, later, positionQuery } from "./api.js";
import { Board } from "./board.js";
import { button, capital, counted, fill, html } from "./dom.js";
import { filterForm } from "./filters.js";
import { playOn, readMoves } from "./notation.js";
import { players } from "./replay.js";
import { address, filtersOf, selection } from "./route.js";

/** @param {import("./answers.js").Puzzle} puzzle */
const task = ({ replay, solution }) =>
  `${capital(readMoves(replay.moves).first)} wins with ${counted(solution.length ?? 0, "four")}`;

/** @type {import("./route.js").View} */
export function puzzlesView(params, signal) {
  const content = later("Looking for puzzles…", async () => {
    const { puzzles, next } = await ask("puzzles", { ...selection(params), offset: params.offset }, { signal });
    const more = next !== null && address("puzzles", { ...filtersOf(params), offset: next, sheet: params.sheet });
    const number = Math.min(Number(params.number) || 1, puzzles.length);
    const puzzle = puzzles[number - 1];
    const link = (/** @type {string} */ name, /** @type {string | false} */ href) =>
      html("a", { class: "button", id: name.replaceAll(" ", "-"), href }, name);
    if (!puzzle) {
      const words = "These games have no win by fours with a single solution. ";
      return [html("p", { class: "empty", role: "status" }, words, more && link("Try the next games", more))];
    }
    if (params.sheet) {
      const back = link("Solve on the board", address("puzzles", { ...params, sheet: null }));
      return [
        html(
          "p",
          { class: "actions" },
          button("Print", () => print(), { class: "primary" }),
          back,
          link("Next sheet", more),
        ),
        ...sheet(puzzles),
      ];
    }
    const steps = html(
      "p",
      { class: "actions" },
      link("Previous", number > 1 && address("puzzles", { ...params, number: number - 1 })),
      link("Next puzzle", number < puzzles.length ? address("puzzles", { ...params, number: number + 1 }) : more),
      link("Sheet to print", address("puzzles", { ...params, sheet: "true" })),
    );
    return [solving(puzzle, `${number} of ${puzzles.length}`, steps, signal)];
  });
  return [html("h1", {}, "Puzzles"), filterForm("puzzles", params, { sheet: params.sheet }), content];
}

/**
 * @param {import("./answers.js").Puzzle} puzzle
 * @param {string} place
 * @param {HTMLElement} steps
 * @param {AbortSignal} signal
 */
function solving(puzzle, place, steps, signal) {
  const { replay, solution } = puzzle;
  const start = readMoves(replay.moves);
  const board = new Board(replay, "Board");
  const voice = html("div", { class: "notes", "aria-live": "polite" });
  /** @type {import("./notation.js").Moves | null} Null while no move is wanted. */
  let position = null;
  /**
   * @param {import("./notation.js").Moves} shown
   * @param {boolean} goesOn
   * @param {string} words
   */
  const show = (shown, goesOn, words, kind = "") => {
    position = goesOn ? shown : null;
    board.draw(shown);
    return html("p", { class: kind }, words);
  };
  const restart = () => fill(voice, show(start, true, "Play the first four."));
  /**
   * @param {import("./notation.js").Moves} before
   * @param {string} point
   */
  const attempt = async (before, point) => {
    const { status, reply } = await ask("try", { ...positionQuery(replay, before), point }, { signal });
    const after = playOn(before, reply ? [point, reply] : [point]);
    if (status === "won") return show(after, false, `Solved: nothing stops ${point}.`, "good");
    if (status === "blocked") return show(after, true, `Right. The reply is ${reply}; go on.`, "good");
    const fault = {
      refuted: `After ${point} and the reply ${reply}, the win is gone`,
      "no-four": `${point} forces no reply`,
      unknown: `Whether ${point} wins could not be settled`,
    };
    return show(before, true, `${fault[status]}. Try another move.`, "error");
  };
  board.onChoice((point) => {
    const before = position;
    if (before && !board.hasStone(point))
      fill(
        voice,
        later("Checking…", async () => [await attempt(before, point)]),
      );
  });
  restart();
  const line = solution.line ?? [];
  const reveal = () => fill(voice, show(playOn(start, line), false, `The solution is ${line.join(" ")}.`));
  const source = html(
    "a",
    { class: "button", href: address("game", { id: puzzle.id, ply: puzzle.ply }) },
    "Open the game",
  );
  const panel = html(
    "div",
    { class: "card" },
    html("h2", {}, task(puzzle)),
    html("p", { class: "dim" }, `Puzzle ${place}, under ${replay.rule}. Difficulty ${puzzle.difficulty} of 5.`),
    html("p", {}, players(puzzle.black_player, puzzle.white_player)),
    voice,
    html("p", { class: "actions" }, button("Start again", restart), button("Show the solution", reveal), source),
    steps,
  );
  return html("div", { class: "split" }, board.element, panel);
}

/** @param {import("./answers.js").Puzzle[]} puzzles */
function sheet(puzzles) {
  const figures = puzzles.map((puzzle, index) => {
    const board = new Board(puzzle.replay, `Puzzle ${index + 1}`);
    board.draw(readMoves(puzzle.replay.moves));
    return html(
      "figure",
      {},
      board.element,
      html("figcaption", {}, `${index + 1}. ${task(puzzle)} (${puzzle.replay.rule})`),
    );
  });
  const answers = puzzles.map(({ solution }) => html("li", {}, solution.line?.join(" ")));
  return [
    html("div", { class: "sheet" }, ...figures),
    html("section", { class: "answers" }, html("h2", {}, "Answers"), html("ol", {}, ...answers)),
  ];
}
