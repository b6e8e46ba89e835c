//! Forced wins, by fours (VCF) and by threats (VCT), and what they say about a game.

// Wins by fours.
mod chains;
mod fours;
mod point_set;
mod table;

// Wins by threats.
mod attacks;
mod counter;
mod guess;
mod options;
mod place;
mod proof;
mod replies;
mod threats;
#[cfg(test)]
mod tuning;

// What is asked of them.
mod adjudication;
mod forced;
mod puzzles;
mod review;
mod reviewer;
mod solution;
mod solver;
mod sparring;
mod trial;

pub use adjudication::Adjudication;
pub use forced::MoveVerdict;
pub use proof::Proof;
pub use puzzles::{FoundPuzzles, Puzzle, Puzzles};
pub use review::{Defence, LosingMove, MissedWin, Review};
pub use solution::Solution;
pub use solver::Solver;
pub use trial::Trial;
