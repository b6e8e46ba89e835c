// What the page uses of the data that the server answers with, and that a report holds.

import type { Colour } from "./types.js";

/** What `render/replay.rs` writes. */
export interface Replay {
  rows: number;
  cols: number;
  rule: string | null;
  moves: string;
  story: string;
  end: number | null;
  deciding_rows: string[][];
  findings: [string, string][];
  faulty_ply: number | null;
}

export interface Notes {
  comments?: string[];
  labels?: [string, string][];
  marks?: [string, string][];
  name?: string;
  is_marked?: boolean;
}

export interface MoveTree {
  nodes: (Notes & { parent: number; move: string | null })[];
  left_out: number;
}

/** A game in a list. */
export interface Listed {
  source: string | null;
  index: number | null;
  black_player: string | null;
  white_player: string | null;
  result: string | null;
  disputed: boolean;
  play: string;
  termination: string | null;
  event: string | null;
  date: string | null;
  round: string | null;
  opening: string | null;
  plies: number | null;
  findings: string[];
}

export interface Results {
  black: number;
  white: number;
  draw: number;
  unknown: number;
  disputed: number;
}

export type Score = { score: number; low: number; high: number } | null;

export interface WinsLossesDraws {
  wins: number;
  losses: number;
  draws: number;
}

export interface OwnResults extends WinsLossesDraws {
  games: number;
  score: Score;
}

export interface OwnOpening extends OwnResults {
  colour: Colour;
  name: string | null;
  size: string;
  moves: string[];
}

export interface Profile {
  form: (OwnResults & { period: string })[];
  openings: OwnOpening[];
  distinct_openings: number;
  worst_openings: OwnOpening[];
}

export interface Player extends WinsLossesDraws {
  name: string;
  games: number;
  as_black: WinsLossesDraws;
  as_white: WinsLossesDraws;
  elo: number | null;
  elo_low: number | null;
  elo_high: number | null;
  pool: number | null;
  provisional: boolean;
  terminations: Record<string, WinsLossesDraws>;
  time: { moves: number; milliseconds: number; longest_milliseconds: number } | null;
  won_by: Record<string, number>;
  lost_by: Record<string, number>;
  by_proofs: WinsLossesDraws | null;
  rank: number;
  points: number;
  buchholz: number;
  berger: number;
  forfeits: WinsLossesDraws;
  byes: WinsLossesDraws;
  rounds: { round: string; opponent: string | null; text: string }[];
  performance: {
    rating: number;
    games: number;
    opponents_rating: number;
    expectation: { own_rating: number; points: number; expected: number } | null;
  } | null;
  profile: Profile | null;
}

export interface Opening {
  name: string | null;
  code: string | null;
  size: string;
  moves: string[];
  games: number;
  black_score: Score;
  player_score: Score;
  favours: Colour | null;
}

export interface Heatmap extends Record<"black" | "white" | "first" | "winning", number[][]> {
  rows: number;
  cols: number;
  boards: number;
}

/** What `render/shown.rs` adds to the statistics. A player's number is their place in `names`. */
export interface Shown {
  names: string[];
  sections: { title: string; is_ranked: boolean; players: number }[];
  comparable: number;
  pairs: [player: number, opponent: number, wins: number, losses: number, draws: number][];
  has_all_pairs: boolean;
  self_players: number[];
  sizes: number;
  bins: { first: number; last: number; games: number }[];
  match: {
    verdict: string;
    player: string;
    lead: string;
    total: WinsLossesDraws;
    los: number | null;
    pentanomial: number[];
    unpaired: number;
  } | null;
}

export interface Statistics {
  records: number;
  games: number;
  positions: number;
  samples: number;
  forfeits: number;
  byes: number;
  outcomes: Record<string, number>;
  endings: Record<string, number>;
  results: Results;
  black_score: Score;
  player_score: Score;
  lengths: Record<"p25" | "median" | "p75", number | null>;
  lines: Record<"directions" | "lengths", Record<string, number>>;
  findings: Record<string, number>;
  terminations: Record<string, number>;
  won_by: Record<string, number> | null;
  records_with_findings: number;
  players: Player[];
  player_count: number;
  order: "rank" | "rating";
  tie_breaks: string[];
  rounds: string[];
  first_move_advantage: Record<"elo" | "elo_low" | "elo_high", number> | null;
  proofs:
    | (Record<"unfinished" | "proved" | "contradicted" | "new_results" | "open", number> &
        Record<"black_score" | "player_score", Score>)
    | null;
  openings: Record<"renju" | "common" | "lopsided", Opening[]> & { plies: number; distinct: number };
  heatmaps: Heatmap[];
  notes: string[];
  errors: number;
  filter: string | null;
  shown: Shown;
}
