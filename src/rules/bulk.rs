//! Judging many positions that are already in memory.

use rayon::prelude::*;

use super::{rule::Rule, verdict::Outcome};
use crate::{
    board::{Board, LANES, LaneWords, Size},
    kernel::Kernel,
};

/// The boards that a thread takes at a time; their blocks fit the first-level cache.
const SHARE: usize = 256;

/// The outcome of each position, in order. It runs on rayon's current thread pool, and the boards may
/// differ in size.
pub fn judge_boards(boards: &[Board], rule: Rule) -> Vec<Outcome> {
    let mut outcomes = vec![Outcome::Unfinished; boards.len()];
    let shares = boards.par_chunks(SHARE).zip(outcomes.par_chunks_mut(SHARE));
    shares.for_each(|(boards, outcomes)| judge_share(boards, rule, outcomes));
    outcomes
}

fn judge_share(boards: &[Board], rule: Rule, outcomes: &mut [Outcome]) {
    let mut outcomes = outcomes.iter_mut();
    for alike in boards.chunk_by(|a, b| a.size() == b.size()) {
        let size = alike[0].size();
        let wins = Kernel::best().wins(size, &blocks_of(size, alike), rule.winning());
        for (board, outcome) in (0..alike.len()).zip(&mut outcomes) {
            *outcome = Outcome::of(wins.of(board));
        }
    }
}

fn blocks_of(size: Size, boards: &[Board]) -> Vec<LaneWords> {
    let block_length = 2 * size.words();
    let mut blocks = vec![[0; LANES]; boards.len().div_ceil(LANES) * block_length];
    for (boards, block) in boards.chunks(LANES).zip(blocks.chunks_mut(block_length)) {
        for (lane, board) in boards.iter().enumerate() {
            board.stones().copy_into(block, lane);
        }
    }
    blocks
}
