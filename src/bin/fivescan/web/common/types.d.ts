// The types that the modules share.

export type Colour = "black" | "white";

export interface Size {
  rows: number;
  cols: number;
}

/** A pass is on the point `--`. */
export interface Move {
  colour: Colour;
  point: string;
}

export interface Moves {
  setup: Move[];
  moves: Move[];
  first: Colour;
}

/** Attributes, of which those that are false or missing are left out, and what an element does. */
export interface Props {
  /** Tells it from its siblings, where its tag, its id and its first class do not. */
  key?: string;
  /** Called whenever the page has been drawn. */
  drawn?: (element: HTMLElement) => void;
  onclick?: (event: MouseEvent) => unknown;
  onmousedown?: (event: MouseEvent) => unknown;
  onkeydown?: (event: KeyboardEvent) => unknown;
  onchange?: (event: { target: HTMLInputElement }) => unknown;
  oninput?: (event: { target: HTMLInputElement }) => unknown;
  onsubmit?: (event: SubmitEvent & { target: HTMLFormElement }) => unknown;
  [attribute: string]: unknown;
}

/** What an element is to be. */
export interface Tag {
  name: string;
  props: Props;
  children: (Tag | string)[];
}

export type Child = Tag | string | number | false | null | undefined | Child[];

/** What follows the `?` of an address. */
export type Params = Record<string, string | undefined>;

/** Parameters to write. Those that are empty, false or missing are left out. */
export type Query = Record<string, string | number | boolean | null | undefined>;

export interface Page {
  title: string;
  content: Child;
  onKey?: (event: KeyboardEvent) => void;
}

export type View = (params: Params) => Page;

export interface Column<Row> {
  title: string;
  /** What a title that is too short to be understood stands for. */
  meaning?: string;
  /** The class of its cells. `head` and `name` make them the headings of their rows. */
  kind?: string;
  cell: (row: Row, place: number) => Child;
  cellKind?: (row: Row) => string | false | undefined;
  /** Its name in the address, if it can be sorted by. With a `-` in front, it begins from the largest. */
  sort?: string;
  /** What it is sorted by, unless the rows come sorted. */
  value?: (row: Row) => number | string | null | undefined;
}

/** The games that a figure counts, among those that pass the filter. */
export interface Counted {
  /** Those of this player. */
  name?: string;
  against?: string;
  /** The player's result. */
  own?: "win" | "loss" | "draw";
  /** The player's colour. */
  side?: Colour;
  onlyWithResult?: boolean;
  withUnplayed?: boolean;
  filters?: Params;
}

/** Shows a figure, as a link to its games where there is a list of just those. */
export type Figure = (figure: number | import("./data.js").WinsLossesDraws, counted: Counted) => Child;
