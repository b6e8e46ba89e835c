//! Judges five-in-a-row games (gomoku, renju, caro) in bulk.
//!
//! A [`Game`] knows its rule. It can be played move by move, and says who has won:
//!
//! ```
//! use fivescan::{Game, Outcome, Rule, Size};
//!
//! let mut game = Game::parse("h8 a1 i8 a2 j8 a3 k8 a4", Size::STANDARD, Rule::Renju)?;
//! let verdict = game.play("l8".parse()?)?;
//! assert_eq!(verdict.outcome, Outcome::Black);
//! # Ok::<(), fivescan::Error>(())
//! ```
//!
//! A [`Scan`] reads files, folders, archives or bytes in memory, in any [`Format`] and on every core. It lends
//! each game as a [`Record`], with its players, its result and what is wrong with it:
//!
//! ```
//! use fivescan::{Colour, Filter, Outcome, Scan};
//!
//! let scan = Scan::new(["data/games.jsonl"]).filter(Filter::new().outcome(Outcome::White));
//! scan.for_each(|record| println!("{:?} won: {}", record.player(Colour::White), record.game()))?;
//! println!("{} games in all", scan.summary()?.records());
//! # Ok::<(), fivescan::Error>(())
//! ```
//!
//! A [`Writer`] writes records, and a [`Solver`] looks for forced wins:
//!
//! ```
//! use fivescan::{Error, Format, Scan, Solver, Writer};
//!
//! let mut solver = Solver::new();
//! let mut sgf = Vec::new();
//! let mut writer = Writer::new(&mut sgf, Format::Sgf)?;
//! Scan::new(["data/games.jsonl"]).try_for_each(|record| {
//!     let position = record.game().position_at(20);
//!     if solver.win_by_fours(&position).length() >= Some(2) {
//!         writer.write(&record.with_game(&position))?;
//!     }
//!     Ok::<(), Error>(())
//! })?;
//! println!("{} puzzles", writer.finish()?.records);
//! # Ok::<(), fivescan::Error>(())
//! ```
//!
//! Most programs need no more than these:
//!
//! | to | use |
//! |---|---|
//! | play or judge one game | [`Game`], which gives a [`Verdict`] |
//! | read files, and run a job on them | [`Scan`], narrowed by a [`Filter`] |
//! | look at one game of a file | [`Record`] |
//! | write games, or rows about them | [`Writer`], [`rows`] |
//! | find a VCF or a VCT, judge a move, prove a result or review a game | [`Solver`] |
//! | rate players, or test an engine | [`stats`] |
//! | list every position of every game, or train a network on them | [`positions`] |
//! | look up a position or a shape | [`search`] |
//!
//! For bare positions there are [`judge_board`], [`judge_boards`] and [`BoardArray`]. The repository's `examples`
//! folder has whole programs.
//!
//! The default features, `cli` and `parquet`, can be turned off by a program that needs neither.

#![warn(missing_docs)]

// Each module imports only from those above it, which `tests/library/layers.rs` checks.
mod error;

mod names;

mod as_pairs;

mod parallel;

mod short;

mod board;

mod row;

mod setting;

mod kernel;

mod rules;

mod game;

mod record;

mod results;

pub mod files;

mod store;

mod formats;

mod tactics;

mod study;

pub mod rows;

pub mod search;

pub mod stats;

mod write;

pub mod positions;

mod scan;

mod generate;

pub use board::{Board, Colour, Direction, Point, Size};
pub use error::{Error, ErrorKind, Hint, Result};
pub use formats::{
    Exercise, Format, Loss, MoveTree, Notes, Pairs, Shape, TreeNode, add_lines_to_sgf, printable,
};
pub use game::Game;
pub use generate::{Generator, tricky_boards};
pub use kernel::Kernel;
pub use record::{
    Annotation, Candidate, Date, DateOrder, Finding, OwnedRecord, Play, Record, SideResult, Termination,
    Trust, WonBy,
};
pub use rules::{
    BoardArray, By, Line, Makes, Move, OpeningRule, Outcome, Proved, ProvedBy, Rule, Verdict,
    forbidden_points, judge_board, judge_boards,
};
pub use scan::{Aliases, Database, Event, Page, Scan, Summary, Topic};
pub use search::Filter;
pub use setting::{Setting, Takes};
pub use store::{Contents, RecordFile};
pub use study::{Analysis, Questions};
pub use tactics::{
    Adjudication, Defence, FoundPuzzles, LosingMove, MissedWin, MoveVerdict, Proof, Puzzle, Puzzles, Review,
    Solution, Solver, Trial,
};
pub use write::{Writer, Written};
