// The tables of the players.

import { crossTable } from "fivescan/common/cross.js";
import { h } from "fivescan/common/dom.js";
import { habitTables } from "fivescan/common/habits.js";
import { NAME } from "fivescan/common/names.js";
import { name, remark, section } from "fivescan/common/parts.js";
import { table } from "fivescan/common/table.js";
import { counted, dashed, decided, percent, rounded, thousands } from "fivescan/common/words.js";

/** @import { Player, Statistics, WinsLossesDraws } from "./data.js" */
/** @import { Column, Figure } from "./types.js" */

const MOST_IN_CHART = 20;
/** @type {Record<string, string>} */
const TIE_BREAKS = { buchholz: "Buchholz", berger: "Berger", direct: "the direct encounter", wins: "wins" };

/**
 * The players whose figures there are, as the standings list them.
 * @param {Statistics} statistics
 */
export function inOrder({ players, shown }) {
  const byName = new Map(players.map((player) => [player.name, player]));
  return shown.names.flatMap((player) => byName.get(player) ?? []);
}

/**
 * @param {string} title
 * @param {(player: Player) => number | null | undefined} value
 * @param {Column<Player>["cell"]} cell
 * @returns {Column<Player>}
 */
const numbers = (title, value, cell = value) => ({ title, value, cell, sort: `-${title.toLowerCase()}` });

/**
 * @param {Statistics} statistics
 * @param {Figure} figure
 * @param {Player[]} players
 * @param {boolean} isRanked
 * @returns {(Column<Player> | false)[]}
 */
function columnsOf({ order, tie_breaks: tieBreaks, players: all }, figure, players, isRanked) {
  const byRank = order === "rank";
  const places = new Map(players.map((player, place) => [player, byRank ? player.rank : place + 1]));
  const result = (
    /** @type {string} */ title,
    /** @type {keyof WinsLossesDraws} */ key,
    /** @type {"win" | "loss" | "draw"} */ own,
  ) =>
    numbers(
      title,
      (player) => player[key],
      (player) => figure(player[key], { name: player.name, own }),
    );
  const unplayed = (/** @type {string} */ title, /** @type {"forfeits" | "byes"} */ key, /** @type {string} */ play) =>
    players.some((player) => decided(player[key]) > 0) && {
      title,
      cell: (/** @type {Player} */ player) =>
        decided(player[key]) > 0 && figure(player[key], { name: player.name, filters: { play } }),
    };
  return [
    {
      title: "#",
      meaning: "Rank",
      sort: "rank",
      value: (player) => places.get(player),
      cell: (player) => (isRanked ? places.get(player) : "–"),
    },
    { ...NAME, sort: "name", value: (player) => player.name },
    byRank && { ...numbers("Points", (player) => player.points), kind: "strong" },
    byRank && tieBreaks.includes("buchholz") && numbers("Buchholz", (player) => player.buchholz),
    byRank && tieBreaks.includes("berger") && numbers("Berger", (player) => player.berger),
    {
      ...numbers(
        "Elo",
        (player) => player.elo,
        (player) => [rounded(player.elo), player.elo !== null && player.provisional && "?"],
      ),
      kind: byRank ? "" : "strong",
    },
    {
      title: "95% interval",
      kind: "minor",
      cell: (player) => player.elo_low !== null && `${rounded(player.elo_low)}–${rounded(player.elo_high)}`,
    },
    numbers(
      "Games",
      (player) => player.games,
      (player) => figure(player.games, { name: player.name }),
    ),
    result("Wins", "wins", "win"),
    result("Losses", "losses", "loss"),
    result("Draws", "draws", "draw"),
    { title: "As Black", cell: (player) => figure(player.as_black, { name: player.name, side: "black" }) },
    { title: "As White", cell: (player) => figure(player.as_white, { name: player.name, side: "white" }) },
    unplayed("Forfeits", "forfeits", "forfeit"),
    unplayed("Byes", "byes", "bye"),
    (byRank || !isRanked) &&
      all.some(({ pool }) => (pool ?? 1) > 1) && { title: "Pool", cell: (player) => player.pool },
  ];
}

/** @param {Player[]} players */
function ratingChart(players) {
  const rated = players.flatMap(({ name: player, elo, elo_low: low, elo_high: high, provisional, pool }) =>
    elo === null || low === null || high === null || provisional || pool !== 1 ? [] : [{ player, elo, low, high }],
  );
  const shown = rated.sort((a, b) => b.elo - a.elo).slice(0, MOST_IN_CHART);
  const least = Math.min(...shown.map(({ low }) => low));
  const width = Math.max(1, Math.max(...shown.map(({ high }) => high)) - least);
  const share = (/** @type {number} */ elo) => (elo - least) / width;
  const rows = shown.map(({ player, elo, low, high }) => {
    const range = h("i", { style: `left: ${percent(share(low))}; right: ${percent(1 - share(high))}` });
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, name(player)),
      h("td", { class: "range" }, h("span", {}, range, h("b", { style: `left: ${percent(share(elo))}` }))),
      h("td", {}, rounded(elo), h("span", { class: "dim" }, ` ±${rounded((high - low) / 2)}`)),
    );
  });
  const words = `The best ${shown.length} of the largest pool, with their 95% intervals.`;
  return (
    rows.length > 2 &&
    section("ratings", "Ratings", remark(words), h("table", { class: "ratings" }, h("tbody", {}, rows)))
  );
}

/**
 * @param {Statistics} statistics
 * @param {Figure} figure
 */
function playerTables(statistics, figure) {
  const { shown, player_count: count, first_move_advantage: advantage } = statistics;
  const byName = new Map(statistics.players.map((player) => [player.name, player]));
  const names = [...shown.names];
  let rest = count;
  const tables = shown.sections.map(({ title, is_ranked: isRanked, players: length }) => {
    const players = names.splice(0, length).flatMap((player) => byName.get(player) ?? []);
    rest -= players.length;
    const columns = columnsOf(statistics, figure, players, isRanked);
    return (
      players.length > 0 && [
        shown.sections.length > 1 && h("h3", {}, title),
        table(title, columns, players, { orderIn: "players", kind: "tall" }),
      ]
    );
  });
  const tieBreaks = statistics.tie_breaks.map((tieBreak) => TIE_BREAKS[tieBreak]);
  const order = statistics.order === "rank" ? ["points", ...tieBreaks].join(", then ") : "rating";
  return section(
    "standings",
    "Standings",
    remark(
      `By ${order}. A heading sorts, a name leads to the player, and a figure to its games. By colour, the figures are wins–losses–draws.`,
    ),
    tables,
    rest > 0 && remark(`Left out: the other ${counted(rest, "player")}, whom \`fivescan stats --format wide\` lists.`),
    statistics.players.some(({ elo, provisional }) => elo !== null && provisional) &&
      remark("A question mark is on a rating from too few games."),
    advantage &&
      h(
        "p",
        {},
        `Having Black is worth ${rounded(advantage.elo)} Elo, with a 95% interval of ${rounded(advantage.elo_low)} to ${rounded(advantage.elo_high)}.`,
      ),
    statistics.notes.map((note) => remark(note)),
  );
}

/**
 * @param {string[]} rounds
 * @param {Player[]} players
 */
function roundTable(rounds, players) {
  /** @type {Column<Player>[]} */
  const columns = rounds.map((round) => ({
    title: round,
    meaning: `Round ${round}`,
    cell: (player) =>
      player.rounds
        .filter((own) => own.round === round)
        .map(({ text, opponent }) => h("span", { title: opponent }, ` ${text}`)),
  }));
  const byRank = players.toSorted((a, b) => a.rank - b.rank);
  return section(
    "rounds",
    "Rounds",
    remark("Each cell has the opponent's rank, the colour and the result. A forfeit ends in + or -."),
    table(
      "Rounds",
      [
        { title: "#", meaning: "Rank", cell: (player) => player.rank },
        NAME,
        ...columns,
        { title: "Points", kind: "strong", cell: (player) => player.points },
      ],
      byRank,
      { kind: "tall" },
    ),
  );
}

/** @param {Player[]} players */
export function performanceTable(players) {
  const expectation = (/** @type {Player} */ player) => player.performance?.expectation;
  const gain = (/** @type {Player} */ player) => {
    const both = expectation(player);
    return both && `${both.points < both.expected ? "−" : "+"}${Math.abs(both.points - both.expected).toFixed(2)}`;
  };
  /** @type {Column<Player>[]} */
  const columns = [
    NAME,
    { title: "Performance", kind: "strong", cell: (player) => rounded(player.performance?.rating ?? null) },
    { title: "Rated games", cell: (player) => player.performance?.games },
    { title: "Opponents", cell: (player) => rounded(player.performance?.opponents_rating ?? null) },
    { title: "Own rating", cell: (player) => rounded(expectation(player)?.own_rating ?? null) },
    { title: "Points", cell: (player) => expectation(player)?.points },
    { title: "Expected", cell: (player) => expectation(player)?.expected.toFixed(2) },
    { title: "Gain", cell: gain },
  ];
  const rated = players.filter(({ performance }) => performance);
  return (
    rated.length > 0 &&
    section("performance", "Against the ratings in the files", table("Performance", columns, rated, { kind: "tall" }))
  );
}

/**
 * @param {Statistics} statistics
 * @param {Player[]} players
 */
function proofTable({ proofs }, players) {
  if (!proofs) return null;
  const changed = players.filter((player) => player.by_proofs && dashed(player.by_proofs) !== dashed(player));
  const score = proofs.player_score ?? proofs.black_score;
  /** @type {Column<Player>[]} */
  const columns = [
    NAME,
    { title: "As counted", cell: dashed },
    { title: "By the proofs", cell: ({ by_proofs: total }) => total && dashed(total) },
  ];
  return section(
    "proofs",
    "Proofs",
    h(
      "p",
      {},
      `Of ${counted(proofs.unfinished, "unfinished game")}, ${thousands(proofs.proved)} proved and ${thousands(proofs.open)} left open by the search's limit. `,
      `The proofs contradict ${counted(proofs.contradicted, "recorded result")}, and decide ${counted(proofs.new_results, "game")} without one. `,
      score && `By them, ${proofs.player_score ? "the player's" : "Black's"} score is ${percent(score.score)}.`,
    ),
    changed.length > 0 && table("By the proofs", columns, changed, { kind: "tall" }),
  );
}

/**
 * @param {Statistics} statistics
 * @param {Figure} figure
 */
export function standings(statistics, figure) {
  const players = inOrder(statistics);
  return [
    proofTable(statistics, players),
    players.length > 0 && playerTables(statistics, figure),
    players.length > 0 && statistics.rounds.length > 0 && roundTable(statistics.rounds, players),
    performanceTable(players),
    statistics.shown.pairs.length > 0 && crossTable(statistics, figure),
    ratingChart(players),
    habitTables(players, figure),
  ];
}
