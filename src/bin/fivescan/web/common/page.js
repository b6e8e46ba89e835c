// The address after the `#`, which holds all that a view shows, and the drawing of that view. Back and Forward also
// bring back the scrolling and the focus.

import { patch } from "fivescan/common/dom.js";

/** @import { Page, Params, Query } from "./types.js" */
/** @typedef {{ y: number, focus: string | null, scrollers: Map<string | null, [number, number]> }} Place */

/** These are about one game or one player, and stay behind when the view changes. All others go along. */
const LOCAL = "id key turn ply line tried review practice solve proof judge due name".split(" ");

/** Browsers limit how often the address may change, and a held key steps faster. */
const PAUSE_BETWEEN_WRITES = 300;

/** @type {(view: string, params: Params) => Page} */
let draw = () => ({ title: "", content: null });
let state = read(location.hash);
/** @type {Page | undefined} */
let page;
let entry = 0;
/** @type {Map<number, Place>} By the entry of the history. */
const places = new Map();
/** @type {(() => void) | null} What to do at each drawing, until the view has all its data. */
let arrival = null;
let writing = 0;
let isDrawing = false;

/** @param {string} hash */
function read(hash) {
  const [view = "", query] = hash.replace(/^#\/?/, "").split(/\?(.*)/);
  /** @type {Params} */
  const params = Object.fromEntries(new URLSearchParams(query));
  return { view, params };
}

/** @param {Query} query */
export function queryText(query) {
  const given = Object.entries(query).filter(([, value]) => value || value === 0);
  const text = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return text && `?${text}`;
}

export const current = () => state;

/**
 * The address of a view, with the present parameters and these changes. `part` names an element to scroll to.
 * @param {string} view
 * @param {Query} changes
 */
export function address(view, changes = {}) {
  const kept = Object.entries(state.params).filter(([name]) => view === state.view || !LOCAL.includes(name));
  return `#/${view}${queryText({ ...Object.fromEntries(kept), part: null, ...changes })}`;
}

/** @param {Query} changes */
export const changed = (changes) => address(state.view, changes);

/** Draws the view again. */
export function refresh() {
  // An element that is removed while it has the focus fires events.
  if (isDrawing) return void queueMicrotask(refresh);
  isDrawing = true;
  try {
    page = draw(state.view, state.params);
    document.title = page.title;
    patch(document.body, page.content);
  } finally {
    isDrawing = false;
  }
  arrival?.();
  if (!document.querySelector(".busy")) forgetArrival();
}

const stateAddress = () => `#/${state.view}${queryText(state.params)}`;

function writeAddress() {
  if (location.hash !== stateAddress()) history.replaceState(entry, "", stateAddress());
}

/**
 * Takes a small step, without a new entry for Back.
 * @param {Query} changes
 */
export function amend(changes) {
  state = read(changed(changes));
  if (!writing) {
    writeAddress();
    writing = setTimeout(() => {
      writing = 0;
      writeAddress();
    }, PAUSE_BETWEEN_WRITES);
  }
  refresh();
}

const scrollers = () => [...document.querySelectorAll(".scroll")];

/** @param {Element | null} element */
const handleOf = (element) => element?.id || element?.getAttribute("href") || null;

function notePlace() {
  /** @type {Place} */
  const place = { y: scrollY, focus: handleOf(document.activeElement), scrollers: new Map() };
  for (const each of scrollers()) place.scrollers.set(each.ariaLabel, [each.scrollLeft, each.scrollTop]);
  places.set(entry, place);
}

/** @param {Place} place */
function returnTo({ y, focus, scrollers: offsets }) {
  const focused = focus && [...document.querySelectorAll("[id], a[href]")].find((each) => handleOf(each) === focus);
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  for (const each of scrollers()) each.scrollTo(...(offsets.get(each.ariaLabel) ?? [0, 0]));
  scrollTo(0, y);
}

/** Shows what the browser's address now names. */
function arrive() {
  const before = state.view;
  const isFirst = !page;
  state = read(location.hash);
  entry = typeof history.state === "number" ? history.state : Math.random();
  history.replaceState(entry, "");
  const place = places.get(entry);
  const { part } = state.params;
  arrival = place ? () => returnTo(place) : () => part && document.getElementById(part)?.scrollIntoView();
  if (!place && before !== state.view) scrollTo(0, 0);
  refresh();
  if (!isFirst && document.activeElement === document.body) {
    document.querySelector("main")?.focus({ preventScroll: true });
  }
}

/** @param {string} to An address. */
export function go(to) {
  if (writing) writeAddress();
  notePlace();
  if (to === location.hash) history.replaceState(null, "", to);
  else history.pushState(null, "", to);
  arrive();
}

/** @param {MouseEvent} event */
function followLink(event) {
  const to = event.target instanceof Element && event.target.closest('a[href^="#/"]')?.getAttribute("href");
  if (!to || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(to);
}

/** @param {KeyboardEvent} event */
function passKey(event) {
  const isTyping = event.target instanceof Element && event.target.matches("input, select");
  if (!isTyping && !event.defaultPrevented && !event.altKey && !event.ctrlKey && !event.metaKey) page?.onKey?.(event);
}

function forgetArrival() {
  arrival = null;
}

/** @param {typeof draw} drawView */
export function start(drawView) {
  draw = drawView;
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => {
    notePlace();
    arrive();
  });
  // On the way down, before a handler has drawn the page anew under the pointer.
  addEventListener("click", followLink, { capture: true });
  addEventListener("keydown", passKey);
  // Someone who moves on while an answer is awaited is not pulled back.
  for (const kind of ["wheel", "pointerdown", "keydown"]) addEventListener(kind, forgetArrival, { capture: true });
  arrive();
}
