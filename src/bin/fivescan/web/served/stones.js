// The position that the Explorer and the Tree start from: the stones `at`, on a board of some `size`.

import { readMoves, readSize, stonesText } from "fivescan/common/notation.js";
import { amend } from "fivescan/common/page.js";
import { FROM_THE_START } from "fivescan/common/selection.js";
import { load } from "fivescan/served/api.js";

/** @import { Params } from "fivescan/common/types.js" */

/**
 * A filter by a position becomes the stones on the board, so that there are never two positions.
 * @param {Params} params
 * @returns {Params}
 */
export function withPositionAsStones(params) {
  if (!params.position) return params;
  const changes = { at: params.position, position: undefined, contains: undefined, branch: undefined };
  queueMicrotask(() => amend({ ...FROM_THE_START, ...changes }));
  return { ...params, ...changes };
}

/**
 * Unless the address says otherwise, the size and the rule are those of the first game, whatever the filter. Null until
 * that is known.
 * @param {Params} params
 */
export function boardOf(params) {
  const { answer, error } = load("games", { limit: 1 }, "first");
  if (!answer && !error) return null;
  const first = answer?.games[0];
  const { rows, cols } = params.size || !first ? readSize(params.size ?? "") : first;
  const game = readMoves(params.at ?? "");
  const rule = params.rule ?? first?.rule ?? "freestyle";
  return { rows, cols, size: `${rows}x${cols}`, rule, game, stones: stonesText(game.moves) };
}

/** @typedef {NonNullable<ReturnType<typeof boardOf>>} Start */
