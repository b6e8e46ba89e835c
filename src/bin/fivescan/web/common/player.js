// One player's page, with everything from their side.

import { openingFilter, scoreBar } from "fivescan/common/charts.js";
import { scoresOf } from "fivescan/common/cross.js";
import { h } from "fivescan/common/dom.js";
import { habitTables } from "fivescan/common/habits.js";
import { playerLink } from "fivescan/common/names.js";
import { fact, remark, section } from "fivescan/common/parts.js";
import { isSameName } from "fivescan/common/selection.js";
import { performanceTable } from "fivescan/common/standings.js";
import { table } from "fivescan/common/table.js";
import {
  capital,
  counted,
  dashed,
  decided,
  interval,
  percent,
  rounded,
  shareOf,
  thousands,
} from "fivescan/common/words.js";

/** @import { OwnOpening, OwnResults, Player, Statistics, WinsLossesDraws } from "./data.js" */
/** @import { Column, Figure } from "./types.js" */

/** @type {Column<OwnResults>[]} */
const RESULTS = [
  { title: "W–L–D", meaning: "Wins, losses and draws", cell: dashed },
  { title: "Score", cell: ({ score }) => percent(score?.score) },
  { title: "95% interval", kind: "minor", cell: ({ score }) => interval(score) },
  { title: "Range", meaning: "The same interval, from 0% to 100%", kind: "wide", cell: ({ score }) => scoreBar(score) },
];

/**
 * @param {Statistics} statistics
 * @param {Player} player
 * @param {Figure} figure
 */
function facts({ order }, player, figure) {
  const { name, elo, elo_low: low, elo_high: high } = player;
  const colour = (/** @type {"black" | "white"} */ side, /** @type {WinsLossesDraws} */ score) =>
    decided(score) > 0 && fact(percent(shareOf(score)), `as ${capital(side)}: `, figure(score, { name, side }));
  const undecided = player.games - decided(player);
  return h(
    "div",
    { class: "facts" },
    fact(
      figure(player.games, { name }),
      `${player.games === 1 ? "game" : "games"}: `,
      figure(player, { name }),
      undecided > 0 && `, and ${thousands(undecided)} without a result`,
    ),
    order === "rank" && fact(`Rank ${player.rank}`, `with ${counted(player.points, "point")}`),
    elo !== null &&
      fact(
        [rounded(elo), player.provisional && "?"],
        "Elo",
        low !== null && `; 95% interval ${rounded(low)} to ${rounded(high)}`,
      ),
    colour("black", player.as_black),
    colour("white", player.as_white),
  );
}

/**
 * @param {Statistics} statistics
 * @param {Player} player
 * @param {Figure} figure
 */
function profile(statistics, { name, games: all, profile: own }, figure) {
  if (!own) return remark("Left out: this player's form and openings, which `fivescan stats --player` gives.");
  /** @type {Column<OwnOpening>[]} */
  const columns = [
    { title: "Opening", kind: "head", cell: (opening) => opening.name ?? opening.moves.join(" ") },
    { title: "As", kind: "text", cell: ({ colour }) => capital(colour) },
    {
      title: "Games",
      cell: (opening) =>
        figure(opening.games, { name, side: opening.colour, filters: openingFilter(opening, statistics) }),
    },
    ...RESULTS,
  ];
  /** @type {Column<(typeof own.form)[0]>[]} */
  const periods = [
    { title: "When", kind: "head", cell: ({ period }) => period },
    { title: "Games", cell: ({ games }) => thousands(games) },
    ...RESULTS,
  ];
  const rest =
    own.distinct_openings > own.openings.length &&
    remark(`The commonest ${own.openings.length} of ${thousands(own.distinct_openings)}.`);
  const undated = own.form.reduce((left, { games }) => left - games, all);
  const formNote = undated > 0 && remark(`Left out: ${counted(undated, "game")} without a date.`);
  return [
    own.form.length > 0 && section("form", "Form", formNote, table("Form", periods, own.form)),
    own.worst_openings.length > 0 &&
      section("worst", "Worst openings", table("Worst openings", columns, own.worst_openings)),
    own.openings.length > 0 && section("own-openings", "Openings", rest, table("Openings", columns, own.openings)),
  ];
}

/**
 * @param {Statistics} statistics
 * @param {number} number
 * @param {Figure} figure
 */
function opponents(statistics, number, figure) {
  const { names, has_all_pairs: isWhole } = statistics.shown;
  const rows = [...scoresOf(statistics, number)].map(([opponent, score]) => ({
    against: names[opponent] ?? "",
    score,
  }));
  /** @type {Column<(typeof rows)[0]>[]} */
  const columns = [
    {
      title: "Opponent",
      kind: "name",
      sort: "name",
      value: ({ against }) => against,
      cell: ({ against }) => playerLink(against),
    },
    {
      title: "W–L–D",
      meaning: "Wins, losses and draws",
      sort: "-games",
      value: ({ score }) => decided(score),
      cell: ({ against, score }) => figure(score, { name: names[number], against }),
    },
    {
      title: "Score",
      sort: "-score",
      value: ({ score }) => shareOf(score),
      cell: ({ score }) => percent(shareOf(score)),
    },
  ];
  const note = !isWhole && remark("Left out: the scores of the lowest players in the standings against one another.");
  return (
    rows.length > 0 &&
    section(
      "opponents",
      "Opponents",
      note,
      table("Opponents", columns, rows, { orderIn: "opponents", kind: "narrow tall" }),
    )
  );
}

/**
 * Null if the statistics do not have that player.
 * @param {Statistics} statistics
 * @param {string} name
 * @param {Figure} figure
 */
export function playerPage(statistics, name, figure) {
  const number = statistics.shown.names.findIndex((known) => isSameName(known, name));
  const player = statistics.players.find((known) => isSameName(known.name, name));
  if (!player) return number < 0 ? null : opponents(statistics, number, figure);
  return [
    facts(statistics, player, figure),
    profile(statistics, player, figure),
    performanceTable([player]),
    habitTables([player], figure),
    opponents(statistics, number, figure),
  ];
}
