// What the page uses of each route's answer.

import type { Colour } from "./notation.js";
import type { ReplayData } from "./replay.js";

export interface Row {
  id: number;
  rows: number;
  cols: number;
  rule: string | null;
  source: string | null;
  index: number | null;
  black_player: string | null;
  white_player: string | null;
  result: string | null;
  disputed: boolean;
  termination: string | null;
  event: string | null;
  date: string | null;
  opening: string | null;
  plies: number | null;
  match_ply: number | null;
  findings: string[];
}

export interface Game extends Row {
  replay: ReplayData;
  tags: [string, string][];
  annotations: { ply: number; comment?: string; milliseconds?: number; evaluation?: number }[];
}

export interface Solution {
  status: "win" | "none" | "unknown";
  length: number | null;
  line: string[] | null;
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

export interface Results {
  black: number;
  white: number;
  draw: number;
  unknown: number;
  disputed: number;
}

export type Score = { score: number; low: number; high: number } | null;

export interface NextMove {
  move: string;
  same_as: string[];
  games: number;
  results: Results;
  score: Score;
}

export interface WinsLossesDraws {
  wins: number;
  losses: number;
  draws: number;
}

export interface Player extends WinsLossesDraws {
  name: string;
  games: number;
  elo: number | null;
  elo_low: number | null;
  elo_high: number | null;
  pool: number | null;
  provisional: boolean;
  won_by: Record<string, number>;
  lost_by: Record<string, number>;
}

export interface Opening {
  name: string | null;
  code: string | null;
  size: string;
  moves: string[];
  games: number;
  results: Results;
  black_score: Score;
  player_score: Score;
}

export interface Statistics {
  records: number;
  results: Results;
  black_score: Score;
  player_score: Score;
  lengths: { median: number | null };
  findings: Record<string, number>;
  terminations: Record<string, number>;
  won_by: Record<string, number>;
  records_with_findings: number;
  players: Player[];
  player_count: number;
  cross_table: (WinsLossesDraws & { player: string; opponent: string })[];
  openings: { renju: Opening[]; common: Opening[] };
  notes: string[];
}

export interface Puzzle {
  id: number;
  ply: number;
  black_player: string | null;
  white_player: string | null;
  replay: ReplayData;
  solution: Solution;
  difficulty: number;
}

export interface FileReport {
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
  games: { total: number; games: Row[] };
  game: Game;
  review: Review;
  explore: {
    size: string;
    games: number;
    results: Results;
    player_results: WinsLossesDraws | null;
    moves: NextMove[];
    on_other_sizes: number;
  };
  stats: Statistics;
  puzzles: { puzzles: Puzzle[]; next: number | null };
  position: { outcome: string; story: string; deciding_rows: string[][]; forbidden: { point: string; foul: string }[] };
  solve: { to_move: Colour; vcf: Solution; vct: Solution; forced: Solution };
  try: { status: "won" | "blocked" | "refuted" | "no-four" | "unknown"; reply?: string };
}
