//! Turning a list of stones into bitboards.
//!
//! Setting a bit means loading its word, which the stone before may just have stored. So each stone sets a byte of its
//! own, and vectors then gather the bytes into bits.

use super::{dispatch::Kernel, lanes::Lanes, task::Task};
use crate::board::{LaneWords, Size};

/// The low byte of a move is its column, plus 128 for White. Added to where its row starts, that is the place of its
/// byte in `cells`, which has the 64 of Black's word at every fourth place, and White's two after them.
pub(crate) struct Placer {
    kernel: Kernel,
    /// The size that `row_starts` are for.
    size: Option<Size>,
    /// By rank.
    row_starts: [u16; 64],
    /// All zero between boards.
    cells: Vec<[u8; 64]>,
}

impl Default for Placer {
    fn default() -> Self {
        Self::new(Kernel::for_parsers())
    }
}

impl Placer {
    fn new(kernel: Kernel) -> Self {
        Self { kernel, size: None, row_starts: [0; 64], cells: Vec::new() }
    }

    /// Makes a board of a block out of `stones`, which have the bits of moves. Returns whether each was on the board, on
    /// a point of its own; if not, that board means nothing.
    #[inline]
    pub fn place(&mut self, stones: &[[u8; 2]], size: Size, block: &mut [LaneWords], lane: usize) -> bool {
        if self.size.replace(size) != Some(size) {
            self.cells.resize(4 * size.words(), [0; 64]);
            for row in 0..size.rows() {
                let (word, shift) = size.row_place(row);
                self.row_starts[size.rows() - row] = (256 * word + shift) as u16;
            }
        }
        self.kernel.run(Place { placer: self, stones, size, block, lane })
    }
}

struct Place<'a> {
    placer: &'a mut Placer,
    stones: &'a [[u8; 2]],
    size: Size,
    block: &'a mut [LaneWords],
    lane: usize,
}

impl Task for Place<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Lanes>(self) -> bool {
        let Placer { row_starts, cells, .. } = self.placer;
        let bytes = cells.as_flattened_mut();
        let [rows, cols] = [self.size.rows() as u8, self.size.cols() as u8];
        for &[low, rank] in self.stones {
            if low & 0x7f >= cols || (rank & 0x7f).wrapping_sub(1) >= rows {
                break;
            }
            let place = usize::from(row_starts[usize::from(rank & 63)]) + usize::from(low);
            bytes[place] = u8::MAX;
        }
        let mut placed = 0;
        let (black_words, white_words) = self.block.split_at_mut(self.size.words());
        for ((black, white), cells) in
            black_words.iter_mut().zip(white_words).zip(cells.as_chunks_mut::<4>().0)
        {
            black[self.lane] = take_bits::<V>(&mut cells[0]);
            white[self.lane] = take_bits::<V>(&mut cells[2]);
            placed += (black[self.lane] | white[self.lane]).count_ones() as usize;
        }
        placed == self.stones.len()
    }
}

#[inline(always)]
fn take_bits<V: Lanes>(cells: &mut [u8; 64]) -> u64 {
    let mut bits = 0;
    for first in (0..64).step_by(V::BYTES) {
        bits |= V::read(&cells[first..]).top_bits() << first;
    }
    *cells = [0; 64];
    bits
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        board::{Board, Colour, LANES, Point},
        kernel::tests::blocks_of,
    };

    #[test]
    fn every_kernel_places_the_stones_that_a_board_takes_one_by_one() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut placers: Vec<_> = Kernel::available().map(Placer::new).collect();
        for _ in 0..2000 {
            let size = Size::of(random.u8(1..=63), random.u8(1..=63));
            let (mut board, mut stones, mut all_fit) = (Board::new(size), Vec::new(), true);
            for _ in 0..random.usize(..12) {
                let point =
                    Point { col: random.u8(..=size.cols() as u8), rank: random.u8(..=size.rows() as u8 + 1) };
                let colour = Colour::after(random.usize(..2));
                all_fit &= board.place(point, colour).is_ok();
                stones.push([point.col | (colour as u8) << 7, point.rank | random.u8(..2) << 7]);
            }
            for placer in &mut placers {
                let mut block = vec![[0; LANES]; 2 * size.words()];
                assert_eq!(placer.place(&stones, size, &mut block, 0), all_fit, "{size}");
                assert!(!all_fit || block == blocks_of(std::slice::from_ref(&board), LANES), "{size}");
            }
        }
    }
}
