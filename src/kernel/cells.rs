//! Packing arrays of cells, as NumPy holds boards, into blocks.

use super::{Kernel, Lanes, Task};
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
        self.run(Pack(size, bytemuck::cast_slice(cells)))
    }
}

struct Pack<'a>(Size, &'a [u8]);

impl Task for Pack<'_> {
    type Output = (Vec<LaneWords>, Values);

    /// First every cell becomes a bit of one long string per colour, 64 at a time; then that string
    /// is cut into lanes, and each row is put in its slot.
    #[inline(always)]
    fn run<V: Lanes>(self) -> Self::Output {
        let Self(size, cells) = self;
        let ((whole, rest), mut last) = (cells.as_chunks::<64>(), [0; 64]);
        last[..rest.len()].copy_from_slice(rest);
        let [mut black, mut white] = [(); 2].map(|()| vec![0; whole.len() + 2]);
        let (mut twos, mut minus_ones, mut others) = (0, 0, 0);
        for ((cells, black), white) in whole.iter().chain([&last]).zip(&mut black).zip(&mut white) {
            let (two, minus_one) = (V::bytes_equal(cells, 2), V::bytes_equal(cells, u8::MAX));
            (*black, *white) = (V::bytes_equal(cells, 1), two | minus_one);
            (twos, minus_ones) = (twos | two, minus_ones | minus_one);
            others |= !(*black | *white | V::bytes_equal(cells, 0));
        }
        let blocks = slot_rows::<V>(size, &cut(size, cells.len() / size.area(), [&black, &white]));
        (blocks, Values { two: twos != 0, minus_one: minus_ones != 0, other: others != 0 })
    }
}

/// Blocks in shape only: each word starts with as many consecutive rows as a word has slots, without guards.
#[inline(always)]
fn cut(size: Size, boards: usize, strings: [&[u64]; 2]) -> Vec<LaneWords> {
    let (words, stride) = (size.words(), 64 / size.slot() * size.cols());
    let mut pieces = vec![[0; LANES]; boards.div_ceil(LANES) * 2 * words];
    for board in 0..boards {
        for (colour, bits) in strings.into_iter().enumerate() {
            for (word, piece) in
                pieces[(board / LANES * 2 + colour) * words..][..words].iter_mut().enumerate()
            {
                let start = board * size.area() + word * stride;
                let two_words = u128::from(bits[start / 64 + 1]) << 64 | u128::from(bits[start / 64]);
                piece[board % LANES] = (two_words >> (start % 64)) as u64;
            }
        }
    }
    pieces
}

#[inline(always)]
fn slot_rows<V: Lanes>(size: Size, pieces: &[LaneWords]) -> Vec<LaneWords> {
    let (words, slots, mask) = (size.words(), 64 / size.slot(), V::splat(u64::MAX >> (64 - size.cols())));
    let mut blocks = vec![[0; LANES]; pieces.len()];
    for row in 0..size.rows() {
        let ((piece, from), (word, to)) = ((row / slots, row % slots * size.cols()), size.row_place(row));
        for (bitboard, pieces) in blocks.chunks_exact_mut(words).zip(pieces.chunks_exact(words)) {
            for first in (0..LANES).step_by(V::WIDTH) {
                let bits = V::load(&pieces[piece], first).shr(from as u32).and(mask).shl(to as u32);
                V::load(&bitboard[word], first).or(bits).store(&mut bitboard[word], first);
            }
        }
    }
    blocks
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Colour, Stones};

    #[test]
    fn a_value_is_seen_however_often_it_recurs() {
        for kernel in Kernel::available() {
            let values = kernel.pack_cells(Size::of(8, 8), &[2, -1, 7, 0].repeat(32)).1;
            assert!(values.two && values.minus_one && values.other);
        }
    }

    #[test]
    fn every_kernel_packs_each_cell_onto_its_point() {
        let mut random = fastrand::Rng::with_seed(6);
        for (size, white) in crate::testing::every_size().step_by(13).zip([2, -1].into_iter().cycle()) {
            let mut cells: Vec<i8> =
                (0..11 * size.area()).map(|_| [0, 1, white][random.usize(..3)]).collect();
            cells[0] = white;
            for kernel in Kernel::available() {
                let (blocks, values) = kernel.pack_cells(size, &cells);
                assert_eq!((values.two, values.minus_one, values.other), (white == 2, white == -1, false));
                for (board, cells) in cells.chunks(size.area()).enumerate() {
                    let mut expected = crate::Board::new(size);
                    for (point, &cell) in size.points().zip(cells).filter(|&(_, &cell)| cell != 0) {
                        expected.place(point, Colour::after(usize::from(cell != 1))).unwrap();
                    }
                    assert_eq!(Stones::in_blocks(size, &blocks, board).to_board(), expected, "{kernel}");
                }
                let mut bad = cells.clone();
                bad[random.usize(..cells.len())] = [3, -2, -128][random.usize(..3)];
                assert!(kernel.pack_cells(size, &bad).1.other);
            }
        }
    }
}
