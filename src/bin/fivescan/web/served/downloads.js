// Saving files. A plain link would show neither a refusal nor what a format leaves out.

import { h } from "fivescan/common/dom.js";
import { changed, refresh } from "fivescan/common/page.js";
import { button } from "fivescan/common/parts.js";
import { busy, fault, request } from "fivescan/served/api.js";

/** @import { Child, Query } from "fivescan/common/types.js" */

/** @type {{ at: string, words: Child } | null} How the last one went, and the address at which it was asked for. */
let outcome = null;

/**
 * @param {(string | null | undefined | false)[]} words
 * @param {string} extension
 */
export function fileNameOf(words, extension) {
  const stem = words
    .filter(Boolean)
    .join("-")
    .replace(/[^\p{L}\p{N}_]+/gu, "-");
  return `${[...stem].slice(0, 80).join("").replace(/^-|-$/g, "")}.${extension}`;
}

/**
 * @param {string} name
 * @param {() => Promise<Response>} fetchFile
 */
async function save(name, fetchFile) {
  const at = changed({});
  const say = (/** @type {Child} */ words) => {
    outcome = { at, words };
    refresh();
  };
  say(busy(`Writing ${name}…`));
  try {
    const response = await fetchFile();
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: name }).click();
    URL.revokeObjectURL(href);
    const leftOut = response.headers.get("fivescan-left-out");
    say(leftOut && h("p", { role: "alert" }, `${name} leaves out: ${leftOut}. A record file keeps everything.`));
  } catch (error) {
    say(fault(`${name} was not written: ${error instanceof Error ? error.message : error}.`));
  }
}

/**
 * @param {string} label
 * @param {string} name
 * @param {string} route
 * @param {Query} query
 * @param {() => RequestInit} [how]
 */
export const download = (label, name, route, query, how) =>
  button(label, () => save(name, () => request(route, query, how?.())));

/** It belongs right under the buttons, and is brought into view once. */
export function downloadOutcome() {
  const drawn = (/** @type {HTMLElement} */ element) => {
    if (element.dataset.shown !== element.textContent) element.scrollIntoView({ block: "nearest" });
    element.dataset.shown = element.textContent ?? "";
  };
  return outcome?.at === changed({}) && outcome.words && h("div", { class: "outcome", drawn }, outcome.words);
}
