// One game: stepping through it, trying other moves, and playing on against the solver.

import { playable, stonesOf } from "fivescan/common/board.js";
import { h } from "fivescan/common/dom.js";
import { playerAddress } from "fivescan/common/names.js";
import { readMoves, stonesText, toMove } from "fivescan/common/notation.js";
import { address, amend, changed } from "fivescan/common/page.js";
import { actions, bench, button, linkButton, remark, section, terms } from "fivescan/common/parts.js";
import { gameHeading, ruleText, Study, showNotes } from "fivescan/common/replay.js";
import { positionOf } from "fivescan/common/tree.js";
import { capital, counted, gameTitle, placeInFile } from "fivescan/common/words.js";
import { awaited, load, positionQuery } from "fivescan/served/api.js";
import { download, downloadOutcome, fileNameOf } from "fivescan/served/downloads.js";
import { addedLines, playLine, treeOf } from "fivescan/served/lines.js";
import { practiceNotes } from "fivescan/served/practice.js";
import { reviewPanel } from "fivescan/served/review.js";
import { forcedWin } from "fivescan/served/solver.js";

/** @import { Tree } from "fivescan/common/tree.js" */
/** @import { Params, Query, View } from "fivescan/common/types.js" */
/** @import { Answers, Game } from "./answers.js" */

/**
 * A file of variations opens at its first fork, and a game where its replay does.
 * @param {Game} game
 * @param {Tree} tree
 */
function usualPly(game, tree) {
  if (game.result || game.disputed || game.replay.faulty_ply !== null) return undefined;
  return tree.firstFork()?.ply;
}

/**
 * @param {Game} game
 * @param {Study} study
 * @param {Answers["position"] | undefined} state
 */
function positionNotes(game, { node }, state) {
  const said = node.origin === "game" ? game.annotations.find(({ ply }) => ply === node.ply) : undefined;
  const figures = [
    said?.milliseconds !== undefined && `${said.milliseconds / 1000} s`,
    said?.evaluation !== undefined && `evaluation ${said.evaluation}`,
  ].filter(Boolean);
  const isOver = state && state.outcome !== "unfinished";
  const fouls = isOver ? "" : state?.forbidden.map(({ point, foul }) => `${point} (${foul})`).join(", ");
  return [
    !game.tree && said?.comment && h("blockquote", {}, said.comment),
    isOver &&
      node.origin !== "game" &&
      h("p", {}, `${capital(state.story)}.`, !game.rule && " That is under freestyle, as the file names no rule."),
    figures.length > 0 && remark(figures.join(", ")),
    fouls && remark(`Crosses mark the points that are forbidden to Black: ${fouls}.`),
  ];
}

/**
 * @param {Game} game
 * @param {Study} study
 * @param {Query} which
 */
function tools(game, { tree, node, position, replay }, which) {
  const query = positionQuery(replay, position);
  const at = stonesText([...position.setup, ...position.moves]);
  const words = [game.black_player, game.white_player, game.date];
  const name = words.some(Boolean) ? words : [placeInFile(game)];
  const lines = () => ({ method: "POST", body: addedLines(tree).join("\n") });
  const askOfSolver = (/** @type {Query} */ changes) => {
    amend(changes);
    showNotes();
  };
  const shared = tree.lineTo(node).split(" ")[0];
  return [
    actions(
      node.origin !== "game" && button("Back to the game", () => amend({ line: null, ply: shared, practice: null })),
      button("Find a forced win", () => askOfSolver({ solve: tree.lineTo(node) })),
      button("Play on against the solver", () => askOfSolver({ practice: toMove(position), ply: node.ply })),
      linkButton(
        "Explore from here",
        address("explorer", { position: null, contains: null, at, size: query.size, rule: replay.rule }),
      ),
      download("Save as SGF", fileNameOf(name, "sgf"), "game.sgf", which, lines),
      download("Board as SVG", fileNameOf([...name, `move ${node.ply}`], "svg"), "board.svg", query),
      tree.added.length > 0 &&
        linkButton("Remove added lines", changed({ tried: null, proof: null, line: null, judge: null, ply: shared })),
    ),
    downloadOutcome(),
  ];
}

/**
 * @param {Game} game
 * @param {Tree} tree
 */
function details(game, tree) {
  const leftOut = game.tree?.left_out;
  return section(
    "details",
    "Details",
    terms([
      ["File", placeInFile(game, game.source ?? "")],
      ["Event", game.event],
      ["Date", game.date],
      ["Opening", game.opening],
      ["Ending", game.termination],
      ["Rule", ruleText(game.replay)],
      ["Lines", tree.root.lines > 1 && counted(tree.root.lines, "line")],
      ["Not shown", leftOut ? `${counted(leftOut, "variation")} that set up or remove stones` : game.tree_error],
      ...game.tags,
    ]),
    remark("Left and Right step, and Up and Down choose at a fork. Choose a point to try your own move."),
  );
}

/**
 * @param {Game} game
 * @param {Params} params
 */
function workbench(game, params) {
  const { replay, shape } = game;
  const which = { id: game.id, key: game.key, turn: params.turn };
  const proving = params.proof
    ? load("proof", positionQuery(replay, positionOf(readMoves(replay.moves), params.proof)))
    : null;
  const tree = treeOf(game, params, proving?.answer?.proof);
  const study = new Study(replay, tree, params, usualPly(game, tree));
  const { node, position } = study;
  const query = positionQuery(replay, position);
  const state = load("position", query).answer;
  const isOver = state ? state.outcome !== "unfinished" : study.isAtEnd && replay.end !== null;
  const hasShape = shape && node.origin === "game" && node.ply === shape.ply;

  const picture = study.picture();
  if (state) picture.forbidden = isOver ? [] : state.forbidden.map(({ point }) => point);
  if (state && node.origin !== "game") picture.rows = state.deciding_rows;
  if (hasShape)
    picture.marks = [
      ...(picture.marks ?? []),
      ...shape.points.map((point) => /** @type {[string, string]} */ ([point, "frame"])),
    ];
  const play = (/** @type {string} */ point) => {
    const known = node.children.find(({ move }) => move?.point === point);
    if (known && !params.practice) study.goTo(known);
    else if (!isOver && !stonesOf(position).has(point)) {
      const judge = known ? tree.lineTo(known) : `${tree.lineTo(node)} ${point}`;
      playLine(tree, node, [point], { judge, due: Boolean(params.practice) });
      showNotes();
    }
  };

  const asRecorded = changed({ turn: null, line: null, tried: null, proof: null, solve: null, judge: null });
  const prove = () =>
    amend({ proof: tree.lineTo(node), line: tree.lineTo(node), ply: node.ply, solve: null, practice: null });
  const first = [
    params.solve === tree.lineTo(node) &&
      forcedWin(query, (line) => playLine(tree, node, line, { practice: null }), prove),
    proving &&
      awaited(proving, "Proving…", ({ proof }) => {
        const words = proof
          ? `The proof begins with ${proof.move}. Its forks are the defences.`
          : "No proof was found within the search's limit.";
        return params.proof === tree.lineTo(node) && h("p", {}, words);
      }),
    practiceNotes(study, params, isOver),
    hasShape && h("p", {}, "Blue frames mark the shape that was looked for."),
    game.turned &&
      remark(
        "The board is turned or mirrored to match your stones; comments are as written. ",
        h("a", { href: asRecorded }, "Show as recorded"),
      ),
  ];
  const content = [
    gameHeading(game, placeInFile(game), playerAddress),
    bench(
      [playable(replay, picture, play), study.controls()],
      h(
        "div",
        { class: "card" },
        study.notes(first, positionNotes(game, study, state)),
        study.forks(),
        study.moveList(),
        tools(game, study, which),
      ),
      Boolean(game.plies) && reviewPanel(study, which, Boolean(params.review)),
      details(game, tree),
    ),
  ];
  return { title: gameTitle(game), content, onKey: (/** @type {KeyboardEvent} */ event) => study.onKey(event) };
}

/** @type {View} */
export function gameView(params) {
  const { id, key, turn, pattern, "either-colour": either } = params;
  const asked = load("game", { id, key, turn, pattern, "either-colour": either });
  return asked.answer
    ? workbench(asked.answer, params)
    : { title: "Game", content: awaited(asked, "Opening the game…", () => null) };
}
