//! Judging many positions that are already in memory.

use rayon::prelude::*;

use super::{Outcome, Rule};
use crate::{
    board::{Board, LANES},
    kernel::Kernel,
};

/// The boards that a thread takes at a time; their blocks fit the first-level cache.
const SHARE: usize = 256;

/// The outcome of each position, in order. It runs on rayon's current thread pool, and the boards may
/// differ in size.
pub fn judge_boards(boards: &[Board], rule: Rule) -> Vec<Outcome> {
    let mut outcomes = vec![Outcome::Unfinished; boards.len()];
    boards.par_chunks(SHARE).zip(outcomes.par_chunks_mut(SHARE)).for_each(|(boards, outcomes)| {
        let mut outcomes = outcomes.iter_mut();
        for alike in boards.chunk_by(|a, b| a.size() == b.size()) {
            let size = alike[0].size();
            let mut blocks = vec![[0; LANES]; alike.len().div_ceil(LANES) * 2 * size.words()];
            for (eight, block) in alike.chunks(LANES).zip(blocks.chunks_mut(2 * size.words())) {
                (0..).zip(eight).for_each(|(lane, board)| board.stones().copy_into(block, lane));
            }
            let wins = Kernel::best().wins(size, &blocks, rule.winning());
            (0..alike.len())
                .zip(&mut outcomes)
                .for_each(|(board, outcome)| *outcome = Outcome::of(wins.of(board)));
        }
    });
    outcomes
}
