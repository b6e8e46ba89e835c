//! Forced wins by fours (VCF): the side to move plays a four on every move, and each reply is forced.

mod fours;
mod missed;
mod puzzles;
mod solution;
mod solver;
mod table;

pub use missed::Miss;
pub use puzzles::Puzzles;
pub use solution::Solution;
pub use solver::Solver;
