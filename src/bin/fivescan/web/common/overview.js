// All the statistics of some games.

import { heatMaps, openingCharts, resultCharts } from "fivescan/common/charts.js";
import { h } from "fivescan/common/dom.js";
import { changed } from "fivescan/common/page.js";
import { fact, name, section, terms } from "fivescan/common/parts.js";
import { inOrder, standings } from "fivescan/common/standings.js";
import { counted, dashed, percent, rounded } from "fivescan/common/words.js";

/** @import { Statistics } from "./data.js" */
/** @import { Figure, Tag } from "./types.js" */

/** @param {Statistics} statistics */
function leader(statistics) {
  const [first, second] = inOrder(statistics);
  if (!first || !second || statistics.shown.match || statistics.player_score) return null;
  if (statistics.order === "rank") {
    const verb = second.rank === first.rank ? "shares the lead" : "leads";
    return first.rank === 1 && fact(name(first.name), `${verb}, with ${counted(first.points, "point")}`);
  }
  const pool = statistics.players.some((player) => (player.pool ?? 1) > 1) ? " the largest pool" : "";
  return first.elo !== null && fact(name(first.name), `leads${pool}, at ${rounded(first.elo)} Elo`);
}

/**
 * @param {Statistics} statistics
 * @param {Figure} figure
 */
function facts(statistics, figure) {
  const { records, games, positions, samples, player_count: players, records_with_findings: flawed } = statistics;
  const noun = Object.entries({ games, positions, samples }).find(([, count]) => count === records)?.[0] ?? "records";
  const score = statistics.player_score ?? statistics.black_score;
  const whose = statistics.player_score ? "The player's" : "Black's";
  return h(
    "div",
    { class: "facts" },
    fact(
      figure(records, { withUnplayed: true }),
      records === 1 ? noun.slice(0, -1) : noun,
      players > 0 && `, ${counted(players, "player")}`,
    ),
    leader(statistics),
    score && fact(percent(score.score), `${whose} score; 95% interval ${percent(score.low)} to ${percent(score.high)}`),
    flawed > 0
      ? fact(figure(flawed, { filters: { finding: "any" }, withUnplayed: true }), "with something wrong")
      : fact("No findings", "nothing is wrong in any record"),
  );
}

/** @param {Statistics} statistics */
function match({ shown: { match: result } }) {
  if (!result) return null;
  const unpaired =
    result.unpaired > 0 && `; ${counted(result.unpaired, "game")} unpaired, so each game counts by itself`;
  return section(
    "match",
    "The match",
    h("p", { class: "verdict" }, result.verdict),
    terms([
      [`${result.player}'s lead`, result.lead],
      ["Wins, losses, draws", dashed(result.total)],
      ["Chance to be the stronger", result.los !== null && percent(result.los)],
      ["Pairs with 0, ½, 1, 1½, 2 points", [result.pentanomial.join(", "), unpaired]],
    ]),
  );
}

/**
 * @param {Statistics} statistics
 * @param {Figure} figure
 * @param {...(Tag | false)} more Further sections.
 */
export function overview(statistics, figure, ...more) {
  const sections = [
    match(statistics),
    ...standings(statistics, figure),
    resultCharts(statistics, figure),
    openingCharts(statistics, figure),
    heatMaps(statistics),
    ...more,
  ].flatMap((each) => each || []);
  const link = (/** @type {Tag} */ { props, children: [heading] }) =>
    h("a", { href: changed({ part: String(props.id) }) }, typeof heading === "object" && heading.children);
  return [
    facts(statistics, figure),
    h("nav", { class: "contents", "aria-label": "Sections" }, sections.map(link)),
    sections,
  ];
}
