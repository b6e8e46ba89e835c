// The list of games.

import { h } from "fivescan/common/dom.js";
import { gamePage, offsetOf, PAGE_LENGTH } from "fivescan/common/list.js";
import { address } from "fivescan/common/page.js";
import { actions } from "fivescan/common/parts.js";
import { readOrder } from "fivescan/common/table.js";
import { counted } from "fivescan/common/words.js";
import { answered, load } from "fivescan/served/api.js";
import { download, downloadOutcome, fileNameOf } from "fivescan/served/downloads.js";
import { filterBar, filterWords, noGames, selection, titled } from "fivescan/served/filters.js";

/** @import { View } from "fivescan/common/types.js" */
/** @import { Row } from "./answers.js" */

/**
 * @param {Row} game
 * @param {string | undefined} stones Those that it was found by. It is shown so that it has them.
 */
export const gameAddress = ({ id, key, match_ply: ply }, stones) => address("game", { id, key, ply, turn: stones });

/** @type {View} */
export function gamesView(params) {
  const { by, isDescending } = readOrder(params.sort);
  const query = {
    ...selection(params),
    sort: by,
    descending: isDescending,
    offset: offsetOf(params),
    limit: PAGE_LENGTH,
  };
  const downloads = Object.entries({ sgf: "SGF", csv: "CSV", five: "Record file" }).map(([format, label]) =>
    download(label, fileNameOf(["games", ...filterWords(params)], format), "download", {
      ...selection(params),
      format,
    }),
  );
  const list = answered(load("games", query), "Looking for games…", ({ total, games }) => {
    if (total === 0) return noGames();
    const count = h("p", { role: "status" }, h("b", {}, counted(total, "game")));
    return [
      h("div", { class: "spread" }, count, actions(h("span", { class: "dim" }, "Download"), downloads)),
      downloadOutcome(),
      gamePage(games, total, params, (game) => gameAddress(game, params.position)),
    ];
  });
  return {
    title: titled("Games", params),
    content: [filterBar("Games", params, matchMedia("(min-width: 52rem)").matches), list],
  };
}
