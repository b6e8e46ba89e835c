//! Judges five-in-a-row games (gomoku, renju, caro) in bulk.
//!
//! One board, with its winning line:
//!
//! ```
//! use fivescan::{Board, Colour, Outcome, Rule, Size, judge_board};
//!
//! let mut board = Board::new(Size::STANDARD);
//! for name in ["h8", "i8", "j8", "k8", "l8"] {
//!     board.place(name.parse()?, Colour::White)?;
//! }
//! let verdict = judge_board(&board, Rule::Standard);
//! assert_eq!(verdict.outcome, Outcome::White);
//! assert_eq!(verdict.line.and_then(|line| line.points().next()), Some("h8".parse()?));
//! # Ok::<(), fivescan::Error>(())
//! ```
//!
//! A slice of boards, in parallel and on the CPU's widest vectors:
//!
//! ```
//! use fivescan::{Board, Outcome, Rule, Size, judge_boards};
//!
//! let boards = vec![Board::new(Size::new(19, 19)?); 1000];
//! assert_eq!(judge_boards(&boards, Rule::Caro), [Outcome::Unfinished; 1000]);
//! # Ok::<(), fivescan::Error>(())
//! ```
//!
//! Files, folders and archives, in any of the formats of [`Format`]:
//!
//! ```
//! use fivescan::{Outcome, Scan};
//!
//! let summary = Scan::new(["data/games.jsonl"]).summary()?;
//! println!("Black won {} of {}", summary.count(Outcome::Black), summary.records());
//! # Ok::<(), fivescan::Error>(())
//! ```
//!
//! The default features, `cli` and `parquet`, can be turned off by a program that needs neither.

// Much that only the command uses is private to the crate; the default build still finds dead code.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each module imports only from those above it.
mod error;
mod names;

mod board;

mod kernel;

mod rules;

mod tactics;

mod record;

mod formats;

mod store;

mod scan;

mod generate;
mod stats;

mod search;

#[cfg(feature = "cli")]
mod render;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[doc(hidden)]
pub mod internals;

#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;
#[cfg(test)]
mod testing;

pub use board::{Board, Colour, Direction, Point, Size};
pub use error::{Error, ErrorKind, Hint, Result};
pub use formats::Format;
pub use kernel::Kernel;
pub use record::{Finding, Record, Row};
pub use rules::{By, Line, Outcome, Rule, Verdict, forbidden_points, judge_board, judge_boards, judge_game};
pub use scan::{Event, Scan, Summary};
