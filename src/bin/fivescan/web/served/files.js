// What has been read, and adding or removing files.

import { h } from "fivescan/common/dom.js";
import { address, current, go, refresh } from "fivescan/common/page.js";
import { actions, button, choice, field, form, linkButton, name, tick } from "fivescan/common/parts.js";
import { counted } from "fivescan/common/words.js";
import { answered, askAgain, busy, fault, load, optionsOf, request, ruleChoice } from "fivescan/served/api.js";
import { chosenFolder } from "fivescan/served/folders.js";
import { FORMATS } from "fivescan/served/settings.js";

/** @import { Query, View } from "fivescan/common/types.js" */
/** @import { FileReport } from "./answers.js" */
/** @typedef {{ name: string, content: () => Promise<File>, settings?: Query }} Upload */

const LARGEST_UPLOAD = 2 ** 30;
/** The least time between two drawings of the list while files are sent. */
const PAUSE = 500;
const ENCODINGS = {
  "": "Unicode",
  gbk: "Simplified Chinese (gbk)",
  big5: "Traditional Chinese (big5)",
  shift_jis: "Japanese (shift_jis)",
  "euc-kr": "Korean (euc-kr)",
  "windows-1251": "Cyrillic (windows-1251)",
  "windows-1252": "Western European (windows-1252)",
  "windows-1250": "Central European (windows-1250)",
  "windows-1257": "Baltic (windows-1257)",
  "windows-1258": "Vietnamese (windows-1258)",
};

/** @type {Upload[]} The first is being sent. */
const queue = [];
/** @type {Map<string, string>} Why a file has never reached the server's list. */
const failures = new Map();
/** @type {Map<number, File>} By its id in that list, to send it again. */
const sent = new Map();

/** @param {Upload} upload */
async function send({ name: label, content, settings }) {
  const file = await content();
  if (file.size > LARGEST_UPLOAD)
    throw new Error("it is over the limit of 1 GiB; name it when starting fivescan serve");
  const response = await request("files", { ...settings, name: label }, { method: "POST", body: file });
  sent.set((await response.json()).id, file);
}

async function sendAll() {
  let drawnAt = performance.now();
  for (let next = queue[0]; next; next = queue[0]) {
    const label = next.name;
    failures.delete(label);
    await send(next).catch((error) => failures.set(label, error.message));
    queue.shift();
    if (queue.length > 0 && performance.now() - drawnAt < PAUSE) continue;
    askAgain();
    drawnAt = performance.now();
  }
}

/**
 * Sends files one by one, and shows the list of files meanwhile.
 * @param {Upload[]} uploads
 */
export function upload(uploads) {
  if (queue.push(...uploads) === uploads.length) sendAll();
  if (current().view === "files") refresh();
  else go(address("files"));
}

/**
 * @param {File} file
 * @param {Query} [settings] How to read it.
 * @returns {Upload}
 */
const uploadOf = (file, settings) => ({ name: file.name, content: async () => file, settings });

/** @param {FileReport} report */
function readAgain({ id, needs_encoding: needsEncoding }) {
  const file = sent.get(id);
  if (!file) return h("p", {}, "Add this file on this page to choose its format, its encoding or its size of board.");
  return form(
    (settings) => upload([uploadOf(file, settings)]),
    { class: "actions settings" },
    choice("Encoding", ENCODINGS, { name: "encoding" }),
    !needsEncoding && choice("Format", { "": "As it looks", ...optionsOf(FORMATS) }, { name: "from" }),
    !needsEncoding && field("Size of board", { name: "size", size: 6, pattern: "\\d+(x\\d+)?" }),
    needsEncoding && tick("Skip what cannot be read", { name: "skip-bad", value: "true" }),
    h("button", { class: "primary" }, "Read again"),
  );
}

/** @param {FileReport} report */
function card(report) {
  const { id, name: label, records, error_count: errorCount, errors, notes } = report;
  const remove = async () => {
    await request("files", { id }, { method: "DELETE" }).catch((error) => failures.set(label, error.message));
    sent.delete(id);
    askAgain();
  };
  const refused = errorCount > 0 && h("em", {}, records > 0 ? counted(errorCount, "error") : "refused");
  const lines = [
    errors.map((error) => h("li", { class: "error" }, error)),
    errorCount > errors.length && h("li", {}, `and ${counted(errorCount - errors.length, "more error")}`),
    notes.map((note) => h("li", { class: "dim" }, note)),
  ];
  const count = h(
    "span",
    { class: "actions" },
    counted(records, "record"),
    refused,
    button("Remove", remove, { "aria-label": `Remove ${label}` }),
  );
  return h(
    "li",
    { class: "card", key: String(id) },
    h("p", { class: "spread" }, h("b", {}, name(label)), count),
    errorCount + notes.length > 0 && h("ul", {}, lines),
    errorCount > 0 && readAgain(report),
  );
}

/**
 * @param {string} label
 * @param {import("fivescan/common/types.js").Props} props
 * @param {(files: File[]) => File[]} pack
 */
function chooser(label, props, pack) {
  const onchange = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    const files = [...(target.files ?? [])];
    target.value = "";
    if (files.length > 0) upload(pack(files).map((file) => uploadOf(file)));
  };
  return h("label", { class: "button" }, label, h("input", { type: "file", class: "unseen", onchange, ...props }));
}

/** @type {View} */
export function filesView() {
  const zone = h(
    "div",
    { class: "empty" },
    h("b", {}, "Drop game files, folders or archives anywhere on this page"),
    h(
      "span",
      { class: "dim" },
      "SGF, PSQ, RIF, RenLib, CSV, JSON, zip and more. They stay on this computer, and are not changed.",
    ),
    actions(
      chooser("Choose files", { id: "choose", multiple: true }, (files) => files),
      chooser("Choose a folder", { id: "choose-folder", webkitdirectory: true }, (files) => [chosenFolder(files)]),
    ),
  );
  const list = answered(load("files", {}), "Listing the files…", ({ records, files, damage, rule }) => [
    records > 0 &&
      h(
        "p",
        { class: "spread" },
        h("b", { role: "status" }, `${counted(records, "record")} in ${counted(files.length, "file")}`),
        linkButton("Browse the games", address("games")),
      ),
    rule && ruleChoice(rule),
    damage.map((cause) => fault(cause)),
    h("ul", { class: "plain" }, files.toReversed().map(card)),
  ]);
  const progress = queue[0] && busy(`Reading ${queue[0].name}; ${counted(queue.length, "file")} to go…`);
  return {
    title: "Files",
    content: [
      h("h1", {}, "Files"),
      zone,
      progress,
      [...failures].map(([label, cause]) => fault(`${label}: ${cause}.`)),
      list,
    ],
  };
}
