//! Turning a list of stones into bitboards.

use crate::{
    board::{Colour, LaneWords, Size},
    rules::Move,
};

/// The low byte of a [`Move`] is its column, plus 128 for White. Added to where its row starts, that is the place of a bit in
/// `words`, which has Black's word at every fourth place and White's two after it.
pub(super) struct Placer {
    /// The size that `row_starts` are for.
    size: Option<Size>,
    /// By rank.
    row_starts: [u16; 64],
    /// All zero between boards.
    words: [u64; 256],
}

impl Default for Placer {
    fn default() -> Self {
        Self { size: None, row_starts: [0; 64], words: [0; 256] }
    }
}

impl Placer {
    /// Puts `stones` on an empty board of a block. One that is off the board, or on a taken point, is left out.
    #[inline]
    pub fn place(&mut self, stones: &[Move], size: Size, block: &mut [LaneWords], lane: usize) {
        // A fold, unlike `all`, has no early exit, and so is compiled to vector instructions.
        let are_on_board = stones.iter().fold(true, |all, stone| all & size.contains(stone.target()));
        if !are_on_board || !self.place_all(stones, size, block, lane) {
            place_one_by_one(stones, size, block, lane);
        }
    }

    /// Returns whether each was on a point of its own.
    #[inline]
    fn place_all(&mut self, stones: &[Move], size: Size, block: &mut [LaneWords], lane: usize) -> bool {
        if self.size.replace(size) != Some(size) {
            for row in 0..size.rows() {
                let (word, shift) = size.row_place(row);
                self.row_starts[size.rows() - row] = (256 * word + shift) as u16;
            }
        }
        let mut clashes = 0;
        for &stone in stones {
            let [low, rank]: [u8; 2] = bytemuck::cast(stone);
            let place = usize::from(self.row_starts[usize::from(rank & 63)]) + usize::from(low);
            let word = &mut self.words[place / 64 % 256];
            clashes |= *word & 1 << (place % 64);
            *word |= 1 << (place % 64);
        }
        let (black_words, white_words) = block.split_at_mut(size.words());
        for ((black, white), words) in
            black_words.iter_mut().zip(white_words).zip(self.words.chunks_exact_mut(4))
        {
            black[lane] = std::mem::take(&mut words[0]);
            white[lane] = std::mem::take(&mut words[2]);
            clashes |= black[lane] & white[lane];
        }
        clashes == 0
    }
}

#[cold]
fn place_one_by_one(stones: &[Move], size: Size, block: &mut [LaneWords], lane: usize) {
    block.iter_mut().for_each(|words| words[lane] = 0);
    for stone in stones.iter().filter(|stone| size.contains(stone.target())) {
        let (word, bit) = size.place(stone.target());
        let word_of = |colour: Colour| colour as usize * size.words() + word;
        if block[word_of(stone.colour().other())][lane] & bit == 0 {
            block[word_of(stone.colour())][lane] |= bit;
        }
    }
}
