//! Forced wins by fours (VCF): the side to move plays a four on every move, and each reply is forced.

mod missed;
mod solver;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use missed::Missed;
pub(crate) use solver::{Solver, Vcf};
