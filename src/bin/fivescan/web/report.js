// The script of the report, which gets it in one piece with the modules that it imports.

import { button, counted, fill, heading, html, percent, resultText, table } from "./dom.js";
import { players, Replay, verdict } from "./replay.js";

/**
 * @typedef {object} ReportData
 * @property {{ black: string | null, white: string | null, replay: import("./replay.js").ReplayData }[]} flawed
 * @property {string[]} names
 * @property {[number, number, number, number, number][]} pairs Two players, then the first's wins, losses and draws.
 * @property {ListedGame[]} games
 */
/** @typedef {[black: number | null, white: number | null, result: string | null, replay: import("./replay.js").ReplayData]} ListedGame */

/** @type {ReportData} */
const report = JSON.parse(document.querySelector("#data")?.textContent ?? "");

/** @param {HTMLTableElement} sortable */
function letSort(sortable) {
  const headings = [...sortable.querySelectorAll("thead th")];
  for (const [column, chosen] of headings.entries()) {
    chosen.addEventListener("click", () => {
      // Ranks and names start upward, and scores downward.
      const ascends = chosen.ariaSort ? chosen.ariaSort === "descending" : column < 2;
      for (const each of headings) each.ariaSort = null;
      chosen.ariaSort = ascends ? "ascending" : "descending";
      const value = (/** @type {HTMLTableRowElement} */ row) =>
        row.cells[column]?.dataset.value ?? row.cells[column]?.textContent ?? "";
      const compare = (/** @type {string} */ a, /** @type {string} */ b) =>
        column === 1 ? a.localeCompare(b) : Number(a) - Number(b);
      const body = sortable.tBodies[0];
      body?.append(...[...body.rows].sort((a, b) => (ascends ? 1 : -1) * compare(value(a), value(b))));
    });
  }
}

/**
 * Gives a game its replay when it is first opened.
 * @param {HTMLDetailsElement} details
 * @param {import("./replay.js").ReplayData} data
 * @param {import("./dom.js").Child} sides
 */
function letReplay(details, data, sides) {
  const make = () => {
    if (!details.open || details.querySelector(".split")) return;
    const replay = new Replay(data);
    details.append(
      html("div", { class: "split" }, replay.element, html("div", {}, html("p", {}, sides), verdict(data))),
    );
    details.addEventListener("keydown", (event) => replay.stepByKey(event));
  };
  details.addEventListener("toggle", make);
  addEventListener("beforeprint", () => {
    details.open ||= details.matches("#games *");
    make();
  });
  make();
  return details;
}

/** @param {ListedGame} game */
function listed([black, white, result, replay]) {
  const sides = () => players(report.names[black ?? -1], report.names[white ?? -1]);
  const findings = replay.findings.map(([code]) => html("em", {}, ` ${code}`));
  const summary = html("summary", {}, html("b", {}, resultText(result)), " ", sides(), ...findings);
  return letReplay(html("details", { class: "game card" }, summary), replay, sides());
}

/**
 * @param {number} player
 * @param {number | null} opponent
 */
function gamesOf(player, opponent) {
  const games = report.games.filter(([black, white]) =>
    opponent === null
      ? black === player || white === player
      : (black === player && white === opponent) || (black === opponent && white === player),
  );
  const against = opponent === null ? "" : ` against ${report.names[opponent]}`;
  const all = opponent !== null && button("Show all", () => location.assign(`#player-${player}`));
  return [html("h3", { id: "their-games" }, `${counted(games.length, "game")}${against} `, all), ...games.map(listed)];
}

/** @param {number} player */
function opponentsOf(player) {
  const rows = report.pairs.flatMap(([a, b, winsOfA, winsOfB, draws]) => {
    if (a !== player && b !== player) return [];
    const [opponent, wins, losses] = a === player ? [b, winsOfA, winsOfB] : [a, winsOfB, winsOfA];
    const name = html("a", { href: `#player-${player}-${opponent}` }, report.names[opponent]);
    const figures = [wins, losses, draws, percent((wins + draws / 2) / (wins + losses + draws))];
    return [
      html(
        "tr",
        {},
        html("th", { scope: "row", class: "name" }, name),
        ...figures.map((figure) => html("td", {}, figure)),
      ),
    ];
  });
  const headings = ["Wins", "Losses", "Draws", "Score"].map((title) => heading(title));
  return table("Opponents", [heading("Opponent", "name"), ...headings], rows, "narrow opponents");
}

/** @param {Element} section */
function letChoosePlayer(section) {
  const chooser = html("select", { autocomplete: "off" }, ...report.names.map((name) => html("option", {}, name)));
  const content = html("div");
  section.append(html("label", {}, "Player ", chooser), content);
  const follow = () => {
    const [isNamed, player = "0", opponent] = location.hash.match(/^#player-(\d+)(?:-(\d+))?$/) ?? [];
    if (!isNamed && content.hasChildNodes()) return;
    chooser.selectedIndex = Number(player);
    fill(content, opponentsOf(Number(player)), ...gamesOf(Number(player), opponent ? Number(opponent) : null));
    if (!isNamed) return;
    chooser.focus({ preventScroll: true });
    (opponent ? content.querySelector("h3") : section)?.scrollIntoView();
  };
  chooser.addEventListener("change", () => location.assign(`#player-${chooser.selectedIndex}`));
  addEventListener("hashchange", follow);
  follow();
}

for (const sortable of document.querySelectorAll("table")) {
  if (sortable.matches(".sortable")) letSort(sortable);
}
for (const [index, details] of document.querySelectorAll("details").entries()) {
  const game = report.flawed[index];
  if (game) letReplay(details, game.replay, players(game.black, game.white));
}
for (const section of document.querySelectorAll("#player")) letChoosePlayer(section);
