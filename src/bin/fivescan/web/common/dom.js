// Describing elements, and bringing the page into line with a description. An element that is still wanted stays,
// and so keeps its focus, its scrolling and what was typed into it. Text only ever becomes a text node.

/** @import { Child, Props, Tag } from "./types.js" */

const SVG = "http://www.w3.org/2000/svg";

/** A person changes these too, so they are properties and not attributes. */
const LIVE = new Set(["value", "checked", "open"]);

/** @type {WeakMap<Node, Tag>} */
const lastDrawn = new WeakMap();

/**
 * @param {Child} child
 * @returns {(Tag | string)[]}
 */
function flat(child) {
  if (Array.isArray(child)) return child.flatMap(flat);
  if (typeof child === "number") return [String(child)];
  return child ? [child] : [];
}

/**
 * @param {string} name
 * @param {Props} props
 * @param {...Child} children Those that are false or missing are left out.
 * @returns {Tag}
 */
export const h = (name, props = {}, ...children) => ({ name, props, children: flat(children) });

/** @param {Tag | string | undefined} tag */
function identity(tag) {
  if (typeof tag !== "object") return "";
  const { key, id, class: kind } = tag.props;
  return `${tag.name} ${key ?? id ?? String(kind || "").split(" ")[0]}`;
}

/**
 * @param {Element} parent
 * @param {Tag | string} tag
 */
function create(parent, tag) {
  if (typeof tag === "string") return document.createTextNode(tag);
  const isDrawing = tag.name === "svg" || parent.namespaceURI === SVG;
  return isDrawing ? document.createElementNS(SVG, tag.name) : document.createElement(tag.name);
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {unknown} value
 */
function setProp(element, name, value) {
  if (name === "key" || name === "drawn") return;
  // The page's policy forbids the attribute `style`, and allows the property.
  if (name === "style") Reflect.set(element, name, value || "");
  else if (name.startsWith("on")) Reflect.set(element, name, value ?? null);
  else if (LIVE.has(name)) Reflect.set(element, name, value ?? "");
  else if (value === false || value === null || value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : String(value));
}

/**
 * @param {Element} parent
 * @param {(Tag | string)[]} children
 * @param {(() => void)[]} afterwards
 */
function patchChildren(parent, children, afterwards) {
  const spare = Map.groupBy([...parent.childNodes].reverse(), (node) =>
    node instanceof Text ? "" : identity(lastDrawn.get(node)) || "foreign",
  );
  const wanted = children.map((tag) => ({ tag, node: spare.get(identity(tag))?.pop() ?? create(parent, tag) }));
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const { tag, node } of wanted) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (typeof tag !== "string") patchElement(/** @type {HTMLElement} */ (node), tag, afterwards);
    else if (node.nodeValue !== tag) node.nodeValue = tag;
  }
}

/**
 * @param {HTMLElement} element
 * @param {Tag} tag
 * @param {(() => void)[]} afterwards
 */
function patchElement(element, tag, afterwards) {
  const before = lastDrawn.get(element)?.props ?? {};
  lastDrawn.set(element, tag);
  // The children come first, as a `select` takes only a value that it has an option for.
  patchChildren(element, tag.children, afterwards);
  for (const name of Object.keys({ ...before, ...tag.props })) {
    if (before[name] !== tag.props[name]) setProp(element, name, tag.props[name]);
  }
  const { drawn } = tag.props;
  if (drawn) afterwards.push(() => drawn(element));
}

/**
 * Gives `parent` this content, with as few changes as it takes.
 * @param {Element} parent
 * @param {Child} content
 */
export function patch(parent, content) {
  /** @type {(() => void)[]} */
  const afterwards = [];
  patchChildren(parent, flat(content), afterwards);
  for (const call of afterwards) call();
}
