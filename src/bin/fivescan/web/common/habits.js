// How players won and lost, and how long they thought.

import { h } from "fivescan/common/dom.js";
import { NAME } from "fivescan/common/names.js";
import { remark, section } from "fivescan/common/parts.js";
import { table } from "fivescan/common/table.js";
import { duration, thousands } from "fivescan/common/words.js";

/** @import { Player } from "./data.js" */
/** @import { Column, Figure } from "./types.js" */

const MOST_PLAYERS = 40;

/**
 * @param {string} title
 * @param {Column<Player>[]} columns
 * @param {Player[]} players
 */
const titled = (title, columns, players) =>
  h("div", { key: title }, h("h3", {}, title), table(title, columns, players, { kind: "narrow tall" }));

/**
 * @param {Player[]} all
 * @param {Figure} figure
 */
export function habitTables(all, figure) {
  const players = all.slice(0, MOST_PLAYERS);
  /**
   * @param {string} title
   * @param {(player: Player) => Record<string, number>} counts
   * @param {"win" | "loss"} own
   * @param {string} filter The one that takes such a way.
   */
  const ways = (title, counts, own, filter) => {
    const used = new Set(players.flatMap((player) => Object.keys(counts(player)).filter((way) => counts(player)[way])));
    /** @type {Column<Player>[]} */
    const columns = [...used].sort().map((way) => ({
      title: way,
      cell: (player) => {
        const games = counts(player)[way];
        return games ? figure(games, { name: player.name, own, filters: { [filter]: way } }) : "·";
      },
    }));
    return used.size > 0 && titled(title, [NAME, ...columns], players);
  };
  const lossesBy = (/** @type {Player} */ player) =>
    Object.fromEntries(Object.entries(player.terminations).map(([how, { losses }]) => [how, losses]));
  const timed = players.filter(({ time }) => time);
  /** @type {Column<Player>[]} */
  const times = [
    NAME,
    { title: "Moves", cell: ({ time }) => time && thousands(time.moves) },
    { title: "A move", cell: ({ time }) => time && duration(time.milliseconds / time.moves) },
    { title: "Longest", cell: ({ time }) => time && duration(time.longest_milliseconds) },
    { title: "In all", cell: ({ time }) => time && duration(time.milliseconds) },
  ];
  const tables = [
    ways("Won by", (player) => player.won_by, "win", "won-by"),
    ways("Lost to", (player) => player.lost_by, "loss", "won-by"),
    ways("Lost, as the files say, by", lossesBy, "loss", "termination"),
    timed.length > 0 && titled("Time used", times, timed),
  ];
  const rest =
    all.length > players.length &&
    remark(`These are the first ${players.length} players; a player's page has their own.`);
  return (
    tables.some(Boolean) &&
    section("habits", "How games were won and lost", rest, h("div", { class: "abreast" }, tables))
  );
}
