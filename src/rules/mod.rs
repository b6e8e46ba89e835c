//! What wins, what is forbidden, and how a game ends.

mod array;
mod bulk;
pub(crate) mod even_list;
mod foregone;
mod foul_watch;
mod legality;
mod line_board;
mod makes;
mod moves;
pub(crate) mod notation;
mod opening_rule;
mod openings;
mod position;
mod renju;
mod replay;
mod rule;
#[cfg(test)]
mod tests;
mod verdict;

pub use array::BoardArray;
pub use bulk::judge_boards;
pub use foregone::{Proved, ProvedBy};
pub(crate) use foul_watch::FoulWatch;
pub(crate) use line_board::{LineBoard, Track, with_line_board};
pub use makes::Makes;
pub use moves::Move;
pub(crate) use moves::{as_setup, side_by_count, side_to_move, split_setup};
pub use opening_rule::OpeningRule;
pub(crate) use openings::{FirstMoves, RenjuOpening};
pub use position::judge_board;
pub(crate) use position::{judge_stones, line_through};
pub use renju::forbidden_points;
pub(crate) use replay::{first_foul, replay};
pub use rule::Rule;
pub use verdict::{By, Line, Outcome, Verdict};
