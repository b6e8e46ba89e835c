// One game: stepping through it, and leaving it for another line.

import { ask, later, positionQuery, queryText } from "./api.js";
import { button, capital, fill, html, resultText } from "./dom.js";
import { playOn, stonesText } from "./notation.js";
import { players, Replay, verdict } from "./replay.js";
import { forcedWin, reviewPanel } from "./review.js";
import { address, amend, filtersOf } from "./route.js";

/** A replay whose state is in the address: `ply`, and for another line, `from` which ply it leaves and its `line`. */
export class Study {
  /**
   * @param {import("./answers.js").Game} game
   * @param {import("./route.js").Params} params
   * @param {AbortSignal} signal
   */
  constructor(game, params, signal) {
    this.game = game;
    this.replay = new Replay(game.replay);
    this.params = params;
    /** The moves of the game that the line shares. */
    this.from = 0;
    this.isOver = false;
    this.step = new AbortController();
    this.notes = html("div", { class: "notes", "aria-live": "polite" });
    this.tools = html("div");
    this.moves = html("ol", { class: "moves", "aria-label": "Moves" });
    this.replay.onStep = () => this.afterStep();
    this.replay.board.onChoice((point) => this.play(point));
    addEventListener("keydown", (event) => this.replay.stepByKey(event), { signal });
    signal.addEventListener("abort", () => this.step.abort());
    const ply = Number.parseInt(params.ply ?? "", 10);
    this.show(Number(params.from) || 0, params.line?.split(" ") ?? [], Number.isNaN(ply) ? this.replay.ply : ply);
  }

  /**
   * @param {number} from
   * @param {string[]} points Another line from there, or none for the game itself.
   * @param {number} ply
   */
  show(from, points, ply) {
    const { replay } = this;
    const shared = { ...replay.game, moves: replay.game.moves.slice(0, from) };
    this.from = points.length > 0 ? from : replay.game.moves.length;
    replay.line = points.length > 0 ? playOn(shared, points).moves : replay.game.moves;
    const item = (/** @type {import("./notation.js").Move} */ { point }, /** @type {number} */ index) => {
      const attributes = { class: index >= this.from && "own", tabindex: -1 };
      return html(
        "li",
        {},
        button(`${index + 1}. ${point}`, () => replay.goTo(index + 1), attributes),
      );
    };
    fill(this.moves, ...replay.line.map(item));
    replay.goTo(ply);
  }

  /**
   * Plays `points` from the position that is shown, and shows the first.
   * @param {string[]} points
   */
  branch(points) {
    const { line, ply } = this.replay;
    const from = Math.min(this.from, ply);
    this.show(from, [...line.slice(from, ply).map((move) => move.point), ...points], ply + 1);
  }

  /** @param {string} point */
  play(point) {
    const { board, line, ply } = this.replay;
    if (line[ply]?.point === point) this.replay.goTo(ply + 1);
    else if (!board.hasStone(point) && !this.isOver) this.branch([point]);
  }

  afterStep() {
    const { replay, from } = this;
    const own = replay.line.slice(from).map((move) => move.point);
    this.step.abort();
    this.step = new AbortController();
    this.isOver = own.length === 0 && replay.ply >= (replay.data.end ?? Infinity);
    // Browsers limit how often the address may change, and a held key steps faster.
    const timer = setTimeout(
      () => amend({ ply: replay.ply, from: own.length > 0 ? from : null, line: own.join(" ") }),
      120,
    );
    this.step.signal.addEventListener("abort", () => clearTimeout(timer));
    for (const [index, item] of this.moves.querySelectorAll("button").entries()) {
      item.ariaCurrent = index + 1 === replay.ply ? "step" : null;
      if (item.ariaCurrent) this.moves.scrollTop = item.offsetTop - this.moves.clientHeight / 2;
    }
    const back = button("Back to the game", () => this.show(0, [], from));
    fill(
      this.notes,
      own.length > 0 && html("p", { class: "spread" }, "This line was not played.", back),
      ...this.annotation(),
    );
    this.showTools();
    // The game can be stepped through without this, and any other request shows what is wrong.
    this.showFouls().catch(() => {});
  }

  annotation() {
    const { ply } = this.replay;
    const { comment, milliseconds, evaluation } =
      this.game.annotations.find((said) => said.ply === ply && ply <= this.from) ?? {};
    const figures = [
      milliseconds !== undefined && `${milliseconds / 1000} s`,
      evaluation !== undefined && `evaluation ${evaluation}`,
    ];
    const line = figures.filter(Boolean).join(", ");
    return [comment && html("blockquote", {}, comment), line && html("p", { class: "dim" }, line)];
  }

  showTools() {
    const { data } = this.replay;
    const position = this.replay.position();
    const query = positionQuery(data, position);
    const answer = html("div", { "aria-live": "polite" });
    const solve = () =>
      fill(
        answer,
        forcedWin(query, this.step.signal, (line) => this.branch(line)),
      );
    const at = stonesText([...position.setup, ...position.moves]);
    const explore = address("explorer", {
      ...filtersOf(this.params),
      position: null,
      at,
      size: query.size,
      rule: data.rule,
    });
    const actions = html(
      "p",
      { class: "actions" },
      button("Find a forced win", solve),
      html("a", { class: "button", href: explore }, "Explore from here"),
      html("a", { class: "button", href: `/api/board.svg${queryText(query)}`, download: true }, "Board as SVG"),
    );
    fill(this.tools, actions, answer);
  }

  async showFouls() {
    const { replay } = this;
    const state = await ask("position", positionQuery(replay.data, replay.position()), { signal: this.step.signal });
    this.isOver = state.outcome !== "unfinished";
    const forbidden = this.isOver ? [] : state.forbidden;
    replay.draw({ forbidden: forbidden.map(({ point }) => point), rows: state.deciding_rows });
    if (this.isOver && replay.ply > this.from) this.notes.append(html("p", {}, `${capital(state.story)}.`));
    const fouls = forbidden.map(({ point, foul }) => `${point} (${foul})`).join(", ");
    if (fouls) this.notes.append(html("p", { class: "dim" }, `Forbidden to Black: ${fouls}.`));
  }
}

/** @param {import("./answers.js").Game} game */
function details(game) {
  const file = game.source && game.source !== "packed" ? `${game.source} #${game.index}` : null;
  const own = { Event: game.event, Date: game.date, Opening: game.opening, Ending: game.termination, File: file };
  const all = [...Object.entries(own), ...game.tags].filter(([, value]) => value);
  const list = html("dl", {}, ...all.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]));
  return all.length > 0 && html("details", { class: "card" }, html("summary", {}, "Details"), list);
}

/** @type {import("./route.js").View} */
export function gameView(params, signal) {
  const content = later("Opening the game…", async () => {
    const game = await ask("game", { id: params.id }, { signal });
    const study = new Study(game, params, signal);
    const link = (/** @type {string | null} */ player) =>
      player && html("a", { href: address("games", { player }) }, player);
    const title = html(
      "h1",
      { class: "spread" },
      players(link(game.black_player), link(game.white_player)),
      " ",
      game.disputed ? "disputed" : resultText(game.result),
    );
    const hint = html("p", { class: "dim" }, "The arrow keys step. Choose a point to try your own move.");
    const panel = html(
      "div",
      { class: "panel" },
      html("div", { class: "card" }, verdict(game.replay), study.notes, study.moves, hint, study.tools),
      game.plies ? reviewPanel(study, params, signal) : null,
      details(game),
    );
    return [title, html("div", { class: "split" }, study.replay.element, panel)];
  });
  return [content];
}
