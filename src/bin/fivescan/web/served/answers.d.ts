// What the page uses of each route's answer. `docs/serve.md` has the routes.

import type { Listed, MoveTree, Replay, Results, Score, Statistics, WinsLossesDraws } from "fivescan/common/data.js";
import type { Colour } from "fivescan/common/types.js";

export interface Row extends Listed {
  id: number;
  key: string;
  rows: number;
  cols: number;
  rule: string | null;
  match_ply: number | null;
}

export interface Game extends Row {
  replay: Replay;
  tree: MoveTree | null;
  tree_error: string | null;
  turned: boolean;
  shape: { ply: number; points: string[] } | null;
  tags: [string, string][];
  annotations: { ply: number; comment?: string; milliseconds?: number; evaluation?: number }[];
}

export interface Solution {
  status: "win" | "none" | "unknown";
  length: number | null;
  line: string[] | null;
}

export interface Proof {
  move: string;
  is_repeat: boolean;
  next: Proof[];
}

export interface Mistake {
  ply: number;
  colour: Colour;
  move: string;
  settled: boolean;
  win: Solution | null;
}

export interface Review {
  losing_move: (Mistake & { defence: { status: "holds" | "unknown"; move?: string } }) | null;
  missed: Mistake[];
  open_plies: number[];
}

export interface NextMove {
  move: string;
  games: number;
  results: Results;
  score: Score;
}

export interface OpeningNode extends NextMove {
  position: string;
  player_results: WinsLossesDraws | null;
  continued_at: string | null;
  moves: OpeningNode[];
}

export interface Puzzle {
  id: number;
  key: string;
  ply: number;
  black_player: string | null;
  white_player: string | null;
  replay: Replay;
  solution: Solution;
  difficulty: number;
}

export interface FileReport {
  id: number;
  name: string;
  records: number;
  error_count: number;
  errors: string[];
  notes: string[];
  needs_encoding: boolean;
}

export interface Contents {
  records: number;
  ready: boolean;
  reading: { name: string; records: number; share: number | null } | null;
  files: FileReport[];
  damage: string[];
  rule: string | null;
}

export interface Answers {
  files: Contents;
  players: { names: string[]; is_known: boolean };
  games: { total: number; games: Row[] };
  game: Game;
  review: Review;
  explore: {
    games: number;
    player_results: WinsLossesDraws | null;
    moves: NextMove[];
    on_other_sizes: number;
  };
  tree: OpeningNode & { positions: number; on_other_sizes: number };
  stats: Statistics;
  puzzles: { puzzles: Puzzle[]; next: number | null };
  position: { outcome: string; story: string; deciding_rows: string[][]; forbidden: { point: string; foul: string }[] };
  solve: { to_move: Colour; vcf: Solution; vct: Solution; forced: Solution };
  proof: { proof: Proof | null };
  adjudicate: { proved: string | null; proof: string | null; proof_line: string[] | null; proof_open: boolean | null };
  move: { status: "wins" | "holds" | "loses" | "unknown"; line: string[] | null };
  reply: { move: string | null };
  try: { status: "won" | "blocked" | "refuted" | "no-four" | "forbidden" | "too-slow" | "unknown"; reply?: string };
}

/** A question to the server, as far as it has come. */
export interface Asked<Answer> {
  answer?: Answer;
  /** The answer, or until that comes, the one that was shown in its place before. */
  latest?: Answer;
  error?: Error;
}
