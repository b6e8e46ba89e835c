// Players' names, as links to their pages.

import { h } from "fivescan/common/dom.js";
import { address } from "fivescan/common/page.js";
import { name } from "fivescan/common/parts.js";

/** @import { Player } from "./data.js" */
/** @import { Column } from "./types.js" */

/** @param {string} player */
export const playerAddress = (player) => address("player", { name: player, page: null });

/** @param {string} player */
export const playerLink = (player) => h("a", { href: playerAddress(player) }, name(player));

/** @type {Column<Player>} */
export const NAME = { title: "Player", kind: "name", cell: (player) => playerLink(player.name) };
