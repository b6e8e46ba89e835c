// The statistics of the games that pass the filter, and one player's page.

import { h } from "fivescan/common/dom.js";
import { overview } from "fivescan/common/overview.js";
import { address, changed, go } from "fivescan/common/page.js";
import { actions, choice, linkButton, tick } from "fivescan/common/parts.js";
import { playerPage } from "fivescan/common/player.js";
import { FROM_THE_START, figuresOf, fromSideOf } from "fivescan/common/selection.js";
import { answered, awaited, load } from "fivescan/served/api.js";
import { filterBar, noGames, selection, titled, unknownName } from "fivescan/served/filters.js";

/** @import { Params, View } from "fivescan/common/types.js" */

const ORDERS = { "": "As suits the games", rank: "Points", rating: "Rating" };
const TIE_BREAKS = {
  "": "Buchholz, Berger, direct, wins",
  "berger,direct,wins": "Berger, direct, wins",
  "direct,berger,wins": "Direct, Berger, wins",
  "direct,buchholz,berger,wins": "Direct, Buchholz, Berger, wins",
  "wins,direct,berger": "Wins, direct, Berger",
  none: "None",
};

/** @param {Params} params */
const statisticsOf = (params, prove = false) =>
  load("stats", { ...selection(params), order: params.order, "tie-breaks": params["tie-breaks"], prove });

/** @type {View} */
export function standingsView(params) {
  const select = (
    /** @type {string} */ name,
    /** @type {string} */ label,
    /** @type {Record<string, string>} */ options,
  ) =>
    choice(label, options, {
      id: name,
      value: params[name],
      onchange: ({ target }) => go(changed({ [name]: target.value, players: null })),
    });
  const settings = h(
    "div",
    { class: "actions settings" },
    select("order", "Order by", ORDERS),
    select("tie-breaks", "Tie-breaks", TIE_BREAKS),
    tick("Prove unfinished games", {
      id: "prove",
      checked: Boolean(params.prove),
      onchange: ({ target }) => go(changed({ prove: target.checked })),
    }),
  );
  const content = answered(
    statisticsOf(params, Boolean(params.prove)),
    params.prove ? "Proving…" : "Counting…",
    (statistics) => (statistics.records === 0 ? noGames() : overview(statistics, figuresOf(statistics))),
  );
  return { title: titled("Standings", params), content: [filterBar("Standings", params), settings, content] };
}

/** @type {View} */
export function playerView(params) {
  const name = params.name ?? "";
  const own = fromSideOf(params, name);
  const links = actions(
    linkButton("Their games", address("games", { ...own, ...FROM_THE_START, name: null })),
    linkButton("Their repertoire", address("tree", { ...own, name: null, at: null, branch: null })),
  );
  const content = awaited(statisticsOf(own), "Counting…", (statistics) => {
    const page = playerPage(statistics, name, figuresOf(statistics));
    return page ? [links, page] : noGames();
  });
  return { title: name, content: [filterBar(name, params), unknownName(params, "name"), content] };
}
