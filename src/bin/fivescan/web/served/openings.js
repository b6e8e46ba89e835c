// The opening tree below the Explorer's stones. In the address, `branch` is the position that is unfolded.

import { playable } from "fivescan/common/board.js";
import { h } from "fivescan/common/dom.js";
import { readMoves } from "fivescan/common/notation.js";
import { address, amend, changed, go } from "fivescan/common/page.js";
import { actions, bench, field, followCurrent, form, linkButton, remark, section } from "fivescan/common/parts.js";
import { table } from "fivescan/common/table.js";
import { counted, thousands } from "fivescan/common/words.js";
import { answered, busy, load } from "fivescan/served/api.js";
import { download, downloadOutcome, fileNameOf } from "fivescan/served/downloads.js";
import { FIGURES, moveLabels } from "fivescan/served/explorer.js";
import { filterBar, filterWords, selection, titled } from "fivescan/served/filters.js";
import { boardOf, withPositionAsStones } from "fivescan/served/stones.js";

/** @import { Column, Params, Query, View } from "fivescan/common/types.js" */
/** @import { OpeningNode } from "./answers.js" */
/** @import { Start } from "./stones.js" */

const USUAL_DEPTH = 8;
/** Unless the address says otherwise, a position needs one game in so many, and at least two. */
const USUAL_RARITY = 500;

/**
 * The nodes from the root to a position, as far as the tree has them.
 * @param {OpeningNode} node
 * @param {string} position
 * @returns {OpeningNode[]}
 */
function pathTo(node, position) {
  const next = node.moves.find((child) => `${position} `.startsWith(`${child.position} `));
  return [node, ...(next ? pathTo(next, position) : [])];
}

/**
 * A node that only points to another way to its position leads there.
 * @param {OpeningNode} node
 */
const branchOf = (node) => node.continued_at ?? node.position;

/**
 * The moves of every node on the path, each under its parent.
 * @param {OpeningNode[]} path
 * @returns {(OpeningNode & { depth: number })[]}
 */
function unfolded(path, depth = 0) {
  const below = (/** @type {OpeningNode} */ node) => (node === path[depth + 1] ? unfolded(path, depth + 1) : []);
  return path[depth]?.moves.flatMap((node) => [{ ...node, depth }, ...below(node)]) ?? [];
}

/** @param {OpeningNode[]} path */
function treeTable(path) {
  /** @type {Column<OpeningNode & { depth: number }>} */
  const move = {
    title: "Move",
    kind: "head",
    cell: (node) => {
      const isOpen = path.some(({ position }) => position === node.position);
      const isCurrent = node.position === path.at(-1)?.position;
      const sign = node.continued_at ? "↪" : node.moves.length === 0 ? "·" : isOpen ? "▾" : "▸";
      const props = {
        href: changed({ branch: isCurrent ? path.at(-2)?.position : branchOf(node) }),
        style: `margin-left: ${Math.min(node.depth, 10) * 0.5}rem`,
        title: node.continued_at && `Continued at ${node.continued_at}`,
        "aria-current": isCurrent && "step",
      };
      return h("a", props, `${sign} ${node.position.split(" ").length}. ${node.move}`);
    },
  };
  const rows = table("Tree", [move, ...FIGURES], unfolded(path), {
    kind: "linked short",
    rowProps: ({ position }) => ({ key: position }),
  });
  return { ...rows, props: { ...rows.props, drawn: followCurrent } };
}

/**
 * @param {Params} params
 * @param {Query} query
 */
function settings(params, query) {
  const save = (
    /** @type {string} */ label,
    /** @type {string} */ kind,
    /** @type {string} */ extension,
    /** @type {Query} */ more,
  ) =>
    download(label, fileNameOf([kind, params.at, ...filterWords(params)], extension), "download", {
      ...query,
      ...more,
    });
  return section(
    "settings",
    "The whole tree",
    form(
      (typed) => go(changed(typed)),
      { class: "actions" },
      field("Depth", { name: "depth", type: "number", min: 1, max: 60, required: true, value: query.depth }),
      field("Fewest games", { name: "min-games", type: "number", min: 1, required: true, value: query["min-games"] }),
      h("button", {}, "Count again"),
    ),
    actions(
      h("span", { class: "dim" }, "Download"),
      save("SGF", "tree", "sgf", { format: "sgf" }),
      save("RenLib", "tree", "lib", { format: "lib" }),
      save("Book", "book", "txt", { format: "offset", book: true }),
      save("Balanced book", "balanced book", "txt", { format: "offset", book: true, balanced: true }),
    ),
    downloadOutcome(),
  );
}

/**
 * @param {Params} params
 * @param {Start} start
 * @param {number} games Those that reach the root.
 */
function tree(params, start, games) {
  const fewest = params["min-games"] ?? Math.max(2, Math.ceil(games / USUAL_RARITY));
  const query = {
    ...selection(params),
    position: start.stones,
    size: start.size,
    depth: params.depth ?? USUAL_DEPTH,
    "min-games": fewest,
  };
  const asked = load("tree", query);
  const path = asked.latest ? pathTo(asked.latest, params.branch ?? "") : [];
  const [node, parent] = path.toReversed();
  const unfold = (/** @type {OpeningNode | undefined} */ next) => next && amend({ branch: branchOf(next) });
  const { labels, legend } = moveLabels(node?.moves ?? []);
  const picture = { ...readMoves(node?.position ?? start.stones), labels };
  const board = playable(start, picture, (point) => unfold(node?.moves.find(({ move }) => move === point)));
  const figures = answered(asked, "Counting…", (root) => [
    h(
      "p",
      { role: "status" },
      h("b", {}, counted(root.games, "game")),
      `, ${counted(root.positions, "position")}`,
      start.stones && [
        ` below ${start.stones}. `,
        h("a", { href: changed({ at: null, branch: null }) }, "From the start"),
      ],
    ),
    root.moves.length > 0 && treeTable(path),
    remark(
      `It has the positions with ${counted(Number(fewest), "game")} or more, to a depth of ${query.depth}. `,
      `A score is that of ${root.player_results ? "the filter's player" : "the side that made the move"}. `,
      "↪ leads to another order of the same moves. The arrow keys move through the tree.",
      root.on_other_sizes > 0 && ` Left out, on boards of other sizes: ${thousands(root.on_other_sizes)}.`,
    ),
  ]);
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const siblings = parent?.moves.filter(({ continued_at: elsewhere }) => !elsewhere) ?? [];
    const place = node ? siblings.indexOf(node) : 0;
    const next = {
      ArrowLeft: parent,
      ArrowRight: node?.moves[0],
      ArrowUp: siblings[place - 1],
      ArrowDown: siblings[place + 1],
    }[event.key];
    if (next) event.preventDefault();
    unfold(next);
  };
  const explore = linkButton("Explore", address("explorer", { at: node?.position, branch: null }));
  const content = bench(
    [board, h("div", { class: "controls" }, legend, explore)],
    h("section", { class: "card", "aria-label": "Figures" }, figures),
    settings(params, query),
  );
  return { content, onKey };
}

/** @type {View} */
export function treeView(given) {
  const params = withPositionAsStones(given);
  const start = boardOf(params);
  const root = start && load("explore", { ...selection(params), position: start.stones, size: start.size });
  const waiting = root ? answered(root, "Counting…", () => null) : busy("Opening the board…");
  const page = start && root?.answer ? tree(params, start, root.answer.games) : { content: waiting };
  return { ...page, title: titled("Tree", params), content: [filterBar("Tree", params), page.content] };
}
