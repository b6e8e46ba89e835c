//! Packing arrays of cells, as NumPy holds boards, into blocks.

use super::{dispatch::Kernel, lanes::Lanes, task::Task};
use crate::board::{LANES, LaneWords, Size};

/// Which values some cells hold, besides 0 and 1.
#[derive(Default, Clone, Copy)]
pub(crate) struct Values {
    pub two: bool,
    pub minus_one: bool,
    pub other: bool,
}

impl Kernel {
    /// Packs whole boards of `cells`, in which 1 is Black, and 2 or -1 is White.
    pub(crate) fn pack_cells(self, size: Size, cells: &[i8]) -> (Vec<LaneWords>, Values) {
        self.run(Pack { size, cells: bytemuck::cast_slice(cells) })
    }
}

struct Pack<'a> {
    size: Size,
    cells: &'a [u8],
}

impl Task for Pack<'_> {
    type Output = (Vec<LaneWords>, Values);

    /// First every cell becomes a bit of one long string per colour, 64 at a time; then that string
    /// is cut into lanes, and each row is put in its slot.
    #[inline(always)]
    fn run<V: Lanes>(self) -> Self::Output {
        let Self { size, cells } = self;
        let (whole, rest) = cells.as_chunks::<64>();
        let mut last = [0; 64];
        last[..rest.len()].copy_from_slice(rest);
        // One word more for the last cells, and another as `cut` reads two words at a time.
        let mut black = vec![0; whole.len() + 2];
        let mut white = vec![0; whole.len() + 2];
        let mut twos = 0;
        let mut minus_ones = 0;
        let mut others = 0;
        for ((cells, black), white) in whole.iter().chain([&last]).zip(&mut black).zip(&mut white) {
            let two = V::bytes_equal(cells, 2);
            let minus_one = V::bytes_equal(cells, u8::MAX);
            *black = V::bytes_equal(cells, 1);
            *white = two | minus_one;
            twos |= two;
            minus_ones |= minus_one;
            others |= !(*black | *white | V::bytes_equal(cells, 0));
        }
        let pieces = cut(size, cells.len() / size.area(), [&black, &white]);
        let values = Values { two: twos != 0, minus_one: minus_ones != 0, other: others != 0 };
        (slot_rows::<V>(size, &pieces), values)
    }
}

/// Cuts the string of each colour into pieces, laid out as the words of blocks are. A piece starts with as
/// many consecutive rows as a word has slots, without guards.
#[inline(always)]
fn cut(size: Size, boards: usize, strings: [&[u64]; 2]) -> Vec<LaneWords> {
    let words = size.words();
    let cells_in_piece = 64 / size.slot() * size.cols();
    let mut pieces = vec![[0; LANES]; boards.div_ceil(LANES) * 2 * words];
    for board in 0..boards {
        for (colour, bits) in strings.into_iter().enumerate() {
            let bitboard = &mut pieces[(board / LANES * 2 + colour) * words..][..words];
            for (word, piece) in bitboard.iter_mut().enumerate() {
                let start = board * size.area() + word * cells_in_piece;
                let two_words = u128::from(bits[start / 64 + 1]) << 64 | u128::from(bits[start / 64]);
                piece[board % LANES] = (two_words >> (start % 64)) as u64;
            }
        }
    }
    pieces
}

/// Moves each row from its piece to its word and slot.
#[inline(always)]
fn slot_rows<V: Lanes>(size: Size, pieces: &[LaneWords]) -> Vec<LaneWords> {
    let words = size.words();
    let slots = 64 / size.slot();
    let row_mask = V::splat(u64::MAX >> (64 - size.cols()));
    let mut blocks = vec![[0; LANES]; pieces.len()];
    for row in 0..size.rows() {
        let piece = row / slots;
        let from = row % slots * size.cols();
        let (word, to) = size.row_place(row);
        for (bitboard, pieces) in blocks.chunks_exact_mut(words).zip(pieces.chunks_exact(words)) {
            for first in (0..LANES).step_by(V::WIDTH) {
                let bits = V::load(&pieces[piece], first).shr(from as u32).and(row_mask).shl(to as u32);
                V::load(&bitboard[word], first).or(bits).store(&mut bitboard[word], first);
            }
        }
    }
    blocks
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Colour, Stones};

    #[test]
    fn a_value_is_seen_however_often_it_recurs() {
        for kernel in Kernel::available() {
            let (_, values) = kernel.pack_cells(Size::of(8, 8), &[2, -1, 7, 0].repeat(32));
            assert!(values.two && values.minus_one && values.other);
        }
    }

    #[test]
    fn every_kernel_packs_each_cell_onto_its_point() {
        let mut random = fastrand::Rng::with_seed(6);
        for (size, white) in Size::every().step_by(13).zip([2, -1].into_iter().cycle()) {
            let mut cells: Vec<i8> =
                (0..11 * size.area()).map(|_| [0, 1, white][random.usize(..3)]).collect();
            cells[0] = white;
            for kernel in Kernel::available() {
                let (blocks, values) = kernel.pack_cells(size, &cells);
                assert_eq!(values.two, white == 2);
                assert_eq!(values.minus_one, white == -1);
                assert!(!values.other);
                for (board, cells) in cells.chunks(size.area()).enumerate() {
                    let mut expected = Board::new(size);
                    for (point, &cell) in size.points().zip(cells).filter(|&(_, &cell)| cell != 0) {
                        let colour = if cell == 1 { Colour::Black } else { Colour::White };
                        expected.place(point, colour).unwrap();
                    }
                    assert_eq!(Stones::in_blocks(size, &blocks, board).to_board(), expected, "{kernel}");
                }
                let mut bad = cells.clone();
                bad[random.usize(..cells.len())] = [3, -2, -128][random.usize(..3)];
                let (_, values) = kernel.pack_cells(size, &bad);
                assert!(values.other);
            }
        }
    }
}
