// Standings and statistics of the games that pass the filter.

import { ask, later } from "./api.js";
import { counted, heading, html, percent, table, thousands } from "./dom.js";
import { resultBar } from "./explorer.js";
import { filterForm } from "./filters.js";
import { noGames } from "./games.js";
import { address, filtersOf, selection } from "./route.js";

/** @typedef {(label: string, more: import("./route.js").Params) => HTMLElement} LinkToGames */

const MOST_IN_CROSS_TABLE = 40;

/** @param {import("./answers.js").WinsLossesDraws} score */
const dashed = ({ wins, losses, draws }) => `${wins}–${losses}–${draws}`;

/**
 * @param {string} title
 * @param {...import("./dom.js").Child} content
 */
const section = (title, ...content) => html("section", { class: "card" }, html("h2", {}, title), ...content);

/** @type {import("./route.js").View} */
export function standingsView(params, signal) {
  /** @type {LinkToGames} */
  const link = (label, more) => html("a", { href: address("games", { ...filtersOf(params), ...more }) }, label);
  /** @type {LinkToGames} A name is seen from its own side, whoever the filter's player is. */
  const linkByName = (label, more) => {
    const isOther = params.player && params.player.toLowerCase() !== more.player?.toLowerCase();
    return link(label, isOther ? { opponent: more.player } : more);
  };
  const content = later("Counting…", async () => {
    const statistics = await ask("stats", selection(params), { signal });
    const { records, players, cross_table: cross, openings } = statistics;
    if (records === 0) return [noGames()];
    const counts = [
      countTable("Won by", statistics.won_by, (way) => link(way, { "won-by": way })),
      countTable("Findings", statistics.findings, (finding) => link(finding, { finding })),
      countTable("Endings", statistics.terminations, (how) => how),
    ];
    const lists = [
      openingTable("Commonest openings", openings.common, link),
      openingTable("Renju openings", openings.renju, link),
    ];
    return [
      facts(statistics),
      players.length > 0 && playerTable(statistics, linkByName),
      cross.length > 0 && crossTable(statistics, linkByName),
      waysTable("What each player won by", statistics, "win", link, params),
      waysTable("What each player lost to", statistics, "loss", link, params),
      html("div", { class: "columns" }, ...lists, ...counts),
    ];
  });
  return [html("h1", {}, "Standings"), filterForm("standings", params), content];
}

/** @param {import("./answers.js").Statistics} statistics */
function facts(statistics) {
  const { records, player_count: players, lengths, records_with_findings: flawed } = statistics;
  const score = statistics.player_score ?? statistics.black_score;
  const whose = statistics.player_score ? "the player's" : "Black's";
  const fact = (/** @type {string} */ figure, /** @type {string} */ words) =>
    html("p", {}, html("b", {}, figure), words);
  return html(
    "div",
    { class: "facts" },
    fact(thousands(records), `records, ${counted(players, "player")}`),
    score && fact(percent(score.score), `${whose} score; 95% interval ${percent(score.low)} to ${percent(score.high)}`),
    lengths.median !== null && fact(String(lengths.median), "moves in the median game"),
    statistics.results.disputed > 0 && fact(thousands(statistics.results.disputed), "disputed, and counted for nobody"),
    fact(thousands(flawed), "with a finding"),
  );
}

/**
 * @param {import("./answers.js").Statistics} statistics
 * @param {LinkToGames} link
 */
function playerTable({ players, player_count: count, notes }, link) {
  const hasPools = players.some(({ pool }) => (pool ?? 1) > 1);
  const round = (/** @type {number | null} */ elo) => (elo === null ? "" : String(Math.round(elo)));
  const row = (/** @type {import("./answers.js").Player} */ player) => {
    const figures = [
      html("b", {}, round(player.elo) || "–", player.provisional && "?"),
      `${round(player.elo_low)}–${round(player.elo_high)}`,
      ...[player.games, player.wins, player.losses, player.draws].map(thousands),
    ];
    const name = html("th", { scope: "row", class: "name" }, link(player.name, { player: player.name }));
    return html("tr", {}, name, ...figures.map((figure) => html("td", {}, figure)));
  };
  const titles = ["Elo", "95% interval", "Games", "Wins", "Losses", "Draws"];
  const remarks = [
    players.some((player) => player.provisional) && "A question mark is on a rating from too few games.",
    count > players.length && `Left out: the other ${counted(count - players.length, "player")}.`,
    ...notes,
  ];
  const tables = [...new Set(players.map(({ pool }) => pool))].flatMap((pool) => {
    const name = pool === null ? "Without a rating" : hasPools ? `Pool ${pool}` : "Players";
    const headings = [heading("Player", "name"), ...titles.map((title) => heading(title))];
    const rows = players.filter((player) => player.pool === pool).map(row);
    return [name !== "Players" && html("h3", {}, name), table(name, headings, rows)];
  });
  return section("Players", ...tables, ...remarks.map((remark) => remark && html("p", { class: "dim" }, remark)));
}

/**
 * @param {import("./answers.js").Statistics} statistics
 * @param {LinkToGames} link
 */
function crossTable({ players, player_count: count, cross_table: meetings }, link) {
  const first = players.slice(0, MOST_IN_CROSS_TABLE);
  const names = first.filter(({ pool }) => pool === first[0]?.pool).map(({ name }) => name);
  const scores = new Map(meetings.map((met) => [JSON.stringify([met.player, met.opponent]), met]));
  const cell = (/** @type {string} */ player, /** @type {string} */ opponent) => {
    const met = scores.get(JSON.stringify([player, opponent]));
    if (!met) return html("td", { class: "dim" }, "·");
    const kind = met.wins > met.losses ? "ahead" : met.wins < met.losses && "behind";
    return html("td", { class: kind }, link(dashed(met), { player, opponent }));
  };
  const rows = names.map((player) =>
    html(
      "tr",
      {},
      html("th", { scope: "row", class: "name" }, link(player, { player })),
      ...names.map((opponent) => cell(player, opponent)),
    ),
  );
  const rest =
    count > names.length && ` It has the first ${names.length} players of one pool; filter by any other to see theirs.`;
  const note = html("p", { class: "dim" }, "Each row's wins–losses–draws against each column.", rest);
  return section(
    "Cross table",
    note,
    table("Cross table", [heading("Player", "name"), ...names.map((name) => heading(name))], rows, "cross"),
  );
}

/**
 * @param {string} title
 * @param {import("./answers.js").Statistics} statistics
 * @param {"win" | "loss"} result
 * @param {LinkToGames} link
 * @param {import("./route.js").Params} params
 */
function waysTable(title, { players, won_by: inAll }, result, link, params) {
  // With a player in the filter, a link by another's name would lead to other games than those counted.
  const isMeant = (/** @type {string} */ name) => !params.player || params.player.toLowerCase() === name.toLowerCase();
  const shown = players.filter(({ name }) => isMeant(name)).slice(0, MOST_IN_CROSS_TABLE);
  const ways = Object.keys(inAll).filter((way) => inAll[way]);
  const row = (/** @type {import("./answers.js").Player} */ player) => {
    const cells = ways.map((way) => {
      const games = (result === "win" ? player.won_by : player.lost_by)[way];
      const filter = { player: player.name, "player-result": result, "won-by": way };
      return games ? html("td", {}, link(thousands(games), filter)) : html("td", { class: "dim" }, "·");
    });
    return html("tr", {}, html("th", { scope: "row", class: "name" }, player.name), ...cells);
  };
  const headings = [heading("Player", "name"), ...ways.map((way) => heading(way))];
  const note =
    shown.length === MOST_IN_CROSS_TABLE && html("p", { class: "dim" }, `The first ${shown.length} players.`);
  return shown.length > 0 && ways.length > 0 && section(title, note, table(title, headings, shown.map(row)));
}

/**
 * @param {string} title
 * @param {import("./answers.js").Opening[]} openings
 * @param {LinkToGames} link
 */
function openingTable(title, openings, link) {
  const played = openings.filter(({ games, moves }) => games > 0 && moves.length > 0).sort((a, b) => b.games - a.games);
  const takesSides = played.some((opening) => opening.player_score);
  const rows = played.map(({ name, code, moves, games, results, black_score: ofBlack, player_score: own }) =>
    html(
      "tr",
      {},
      html(
        "th",
        { scope: "row", class: "text whole" },
        link(name ? `${code} ${name}` : moves.join(" "), { opening: name ?? moves.join(" ") }),
      ),
      html("td", {}, thousands(games)),
      html("td", {}, percent((own ?? ofBlack)?.score)),
      html("td", { class: "wide" }, resultBar(results)),
    ),
  );
  const headings = [
    heading("Opening", "text"),
    heading("Games"),
    heading(takesSides ? "Player" : "Black"),
    heading("Results", "text"),
  ];
  return rows.length > 0 && section(title, table(title, headings, rows, "linked"));
}

/**
 * @param {string} title
 * @param {Record<string, number>} counts
 * @param {(name: string) => import("./dom.js").Child} label
 */
function countTable(title, counts, label) {
  const rows = Object.entries(counts)
    .filter(([, games]) => games > 0)
    .map(([name, games]) =>
      html("tr", {}, html("th", { scope: "row", class: "text" }, label(name)), html("td", {}, thousands(games))),
    );
  return rows.length > 0 && section(title, table(title, [heading("Kind", "text"), heading("Games")], rows));
}
