// The players' scores against one another.

import { h } from "fivescan/common/dom.js";
import { playerLink } from "fivescan/common/names.js";
import { remark, section } from "fivescan/common/parts.js";
import { table } from "fivescan/common/table.js";
import { counted } from "fivescan/common/words.js";

/** @import { Statistics, WinsLossesDraws } from "./data.js" */
/** @import { Column, Figure } from "./types.js" */

const MOST_PLAYERS = 40;

/**
 * Each player's scores against the others, by their numbers.
 * @param {Statistics} statistics
 * @param {number} player
 */
export function scoresOf({ shown }, player) {
  /** @type {Map<number, WinsLossesDraws>} */
  const scores = new Map();
  for (const [first, second, wins, losses, draws] of shown.pairs) {
    if (first === player) scores.set(second, { wins, losses, draws });
    if (second === player) scores.set(first, { wins: losses, losses: wins, draws });
  }
  return scores;
}

/**
 * @param {Statistics} statistics
 * @param {Figure} figure
 */
export function crossTable(statistics, figure) {
  const { shown, player_count: count } = statistics;
  const names = shown.names.slice(0, Math.min(shown.comparable, MOST_PLAYERS));
  const rows = names.map((player, number) => ({ player, number, scores: scoresOf(statistics, number) }));
  /** @type {Column<(typeof rows)[0]>[]} */
  const columns = names.map((against, number) => ({
    title: String(number + 1),
    meaning: `${number + 1}. ${against}`,
    cell: ({ player, scores }) => {
      const score = scores.get(number);
      return score ? figure(score, { name: player, against }) : "·";
    },
    cellKind: ({ scores }) => {
      const { wins = 0, losses = 0 } = scores.get(number) ?? {};
      return wins > losses ? "ahead" : wins < losses && "behind";
    },
  }));
  const rest =
    count > names.length &&
    ` It has the first ${names.length} of ${counted(count, "player")}; a player's page has all their opponents.`;
  const first = {
    title: "Player",
    kind: "name",
    cell: (/** @type {(typeof rows)[0]} */ row) =>
      h("span", { class: "numbered" }, `${row.number + 1}.`, playerLink(row.player)),
  };
  return section(
    "cross",
    "Cross table",
    remark(
      "Each row's wins–losses–draws against the player with each number. Bold marks the side that is ahead.",
      rest,
    ),
    table("Cross table", [first, ...columns], rows, { kind: "cross tall" }),
  );
}
