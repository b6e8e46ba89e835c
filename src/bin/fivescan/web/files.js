// What has been read, and adding more.

import { ask, later, ruleChoice } from "./api.js";
import { button, counted, fill, html } from "./dom.js";
import { address, current, go } from "./route.js";

const LARGEST_UPLOAD = 2 ** 30;
const ENCODINGS = {
  gbk: "Simplified Chinese",
  big5: "Traditional Chinese",
  shift_jis: "Japanese",
  "euc-kr": "Korean",
  "windows-1251": "Cyrillic",
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1257": "Baltic",
  "windows-1258": "Vietnamese",
};

/** @type {{ name: string, cause: string }[]} Those that never reached the server's list. */
const failures = [];
/** @type {string[]} */
const waiting = [];
/** @type {Map<string, File>} The last file of each name, to send it again. */
const sent = new Map();

/**
 * Sends files one by one, and shows the list of files meanwhile.
 * @param {File[]} files
 * @param {import("./api.js").Query} settings How to read them.
 */
export async function upload(files, settings = {}) {
  const refresh = () => dispatchEvent(new Event("fileschange"));
  waiting.push(...files.map(({ name }) => name));
  if (current().view !== "files") go("files", current().params);
  for (const file of files) {
    refresh();
    try {
      if (file.size > LARGEST_UPLOAD)
        throw new Error("it is over the limit of 1 GiB; name it when starting fivescan serve");
      sent.set(file.name, file);
      await ask("files", { ...settings, name: file.name }, { method: "POST", body: file });
    } catch (error) {
      failures.push({ name: file.name, cause: error instanceof Error ? error.message : String(error) });
    }
    waiting.splice(waiting.indexOf(file.name), 1);
  }
  refresh();
}

/** @param {string} name That of a file that was refused for its encoding. */
function encodingChoice(name) {
  const file = sent.get(name);
  if (!file) return html("p", {}, "Add this file again to choose its encoding.");
  const options = Object.entries(ENCODINGS).map(([value, words]) => html("option", { value }, `${words} (${value})`));
  const select = html("select", { required: true }, html("option", { value: "" }, "Choose…"), ...options);
  const form = html(
    "form",
    { class: "actions" },
    html("label", {}, "Encoding", select),
    html("button", { class: "primary" }, "Read again"),
    button("Skip what cannot be read", () => upload([file], { encoding: select.value, "skip-bad": "true" })),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    upload([file], { encoding: select.value });
  });
  return form;
}

/** @param {import("./answers.js").FileReport} file */
function report({ name, records, error_count: errorCount, errors, notes, needs_encoding: needsEncoding }) {
  const refused = errorCount > 0 && html("em", {}, records > 0 ? counted(errorCount, "error") : "refused");
  const lines = [
    ...errors.map((error) => html("li", { class: "error" }, error)),
    errorCount > errors.length && html("li", {}, `and ${counted(errorCount - errors.length, "more error")}`),
    ...notes.map((note) => html("li", { class: "dim" }, note)),
  ].filter(Boolean);
  const title = html(
    "p",
    { class: "spread" },
    html("b", {}, name),
    html("span", {}, `${counted(records, "record")} `, refused),
  );
  const choice = needsEncoding && encodingChoice(name);
  return html("li", { class: "card" }, title, choice, lines.length > 0 && html("ul", {}, ...lines));
}

/** @type {import("./route.js").View} */
export function filesView(_params, signal) {
  const input = html("input", { id: "choose", type: "file", multiple: true });
  input.addEventListener("change", () => {
    upload([...(input.files ?? [])]);
    input.value = "";
  });
  const zone = html(
    "label",
    { class: "drop" },
    html("b", {}, "Drop game files or an archive anywhere on this page"),
    html(
      "span",
      { class: "dim" },
      "SGF, PSQ, RIF, RenLib, CSV, JSON, zip and more. They stay on this computer, and are not changed.",
    ),
    input,
  );
  const list = async () => {
    const { records, files, damage, rule } = await ask("files", {}, { signal });
    const unsent = failures.map(({ name, cause }) => ({
      name,
      records: 0,
      error_count: 1,
      errors: [cause],
      notes: [],
      needs_encoding: false,
    }));
    const browse = html("a", { class: "button primary", href: address("games") }, "Browse the games");
    return [
      waiting.length > 0 &&
        html(
          "p",
          { class: "busy", role: "status" },
          `Reading ${waiting[0]}; ${counted(waiting.length, "file")} to go…`,
        ),
      records > 0 && html("p", { class: "spread", role: "status" }, `${counted(records, "record")} in all.`, browse),
      rule && ruleChoice(rule),
      ...damage.map((cause) => html("p", { class: "error" }, cause)),
      html("ul", { class: "plain" }, ...[...files, ...unsent].reverse().map(report)),
    ];
  };
  const place = html("div", {}, later("Listing the files…", list));
  addEventListener("fileschange", () => fill(place, later("Listing the files…", list)), { signal });
  return [html("h1", {}, "Files"), zone, place];
}
