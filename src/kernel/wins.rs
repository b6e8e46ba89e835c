//! The scan's inner loop: who has won on each board, and the checksum of the boards, in one pass.

use super::{
    Kernel, Lanes, ShapedTask,
    checksum::Checksum,
    lanes::prefetch_after,
    runs::{Winning, add_starts},
    shape::Shape,
};
use crate::board::{Direction, LANES, Octet, Size};

/// A byte per block and a bit per board.
#[derive(Default)]
pub(crate) struct Wins {
    /// The boards on which Black has a winning run.
    pub black: Vec<u8>,
    /// The boards on which White has one.
    pub white: Vec<u8>,
    /// The boards without an empty point.
    pub full: Vec<u8>,
    /// The checksum of the blocks that were read.
    pub checksum: u32,
}

impl Wins {
    /// `[black, white, full]` for one board.
    #[inline]
    pub fn of(&self, board: usize) -> [bool; 3] {
        let has = |bits: &[u8]| bits[board / LANES] >> (board % LANES) & 1 != 0;
        [has(&self.black), has(&self.white), has(&self.full)]
    }
}

impl Kernel {
    pub(crate) fn wins(self, size: Size, blocks: &[Octet], winning: Winning) -> Wins {
        match (winning.overline, winning.shut_in) {
            ([true, true], true) => self.run_shaped(size, Find::<true, true, true>(blocks)),
            ([false, true], true) => self.run_shaped(size, Find::<false, true, true>(blocks)),
            ([_, false], true) => self.run_shaped(size, Find::<false, false, true>(blocks)),
            ([_, false], false) => self.run_shaped(size, Find::<false, false, false>(blocks)),
            ([_, true], false) => self.run_shaped(size, Find::<true, true, false>(blocks)),
        }
    }
}

/// The parameters are the fields of [`Winning`], so that each rule pays only for its own tests.
struct Find<'a, const BLACK: bool, const WHITE: bool, const SHUT_IN: bool>(&'a [Octet]);

impl<const BLACK: bool, const WHITE: bool, const SHUT_IN: bool> ShapedTask
    for Find<'_, BLACK, WHITE, SHUT_IN>
{
    type Output = Wins;

    #[inline(always)]
    fn run<V: Lanes, const N: usize, const SLOT: i32>(self, shape: Shape<N, SLOT>) -> Wins {
        let winning = Winning { overline: [BLACK, WHITE], shut_in: SHUT_IN };
        let count = self.0.len() / shape.block();
        let (mut black, mut white, mut full) = (vec![0; count], vec![0; count], vec![0; count]);
        let mut checksum = Checksum::new();
        let first_mask = V::splat(shape.0.mask(0));
        let marks = black.iter_mut().zip(&mut white).zip(&mut full);
        for (block, ((black, white), full)) in self.0.chunks_exact(shape.block()).zip(marks) {
            let mut gaps = 0;
            for first in (0..LANES).step_by(V::WIDTH) {
                let stones = shape.load::<V>(block, first);
                let mut any = [V::zero(); N];
                // A slice of the checksum goes before each direction. All at once, its instructions would
                // fill the scalar queue and leave the vector units idle.
                macro_rules! search {
                    ($($direction:ident),*) => {$(
                        let slices = 4 * LANES / V::WIDTH;
                        let slice = first / V::WIDTH * 4 + Direction::$direction as usize;
                        let octets = &block[slice * shape.block() / slices..(slice + 1) * shape.block() / slices];
                        prefetch_after(octets);
                        V::feed(&mut checksum, octets);
                        add_starts(shape, &stones, Direction::$direction, winning, &mut any);
                    )*};
                }
                search!(Across, DownRight, UpRight, Down);
                let mut won = [V::zero(); 2];
                for (word, starts) in any.into_iter().enumerate().take(shape.words()) {
                    won = [won[0].or_both(starts, stones[0][word]), won[1].or_both(starts, stones[1][word])];
                }
                *black |= won[0].nonzero() << first;
                *white |= won[1].nonzero() << first;
                gaps |= first_mask.without(stones[0][0].or(stones[1][0])).nonzero() << first;
            }
            // Nearly every board has a gap in its first word already.
            if gaps != u8::MAX {
                *full = full_boards(shape.0, block);
            }
        }
        Wins { black, white, full, checksum: checksum.finish() }
    }
}

#[cold]
fn full_boards(size: Size, block: &[Octet]) -> u8 {
    let (black, white) = block.split_at(size.words());
    (0..size.words()).fold(u8::MAX, |full, word| {
        let mask = size.mask(word);
        let is_full = |lane: usize| u8::from((black[word][lane] | white[word][lane]) & mask == mask) << lane;
        full & (0..LANES).map(is_full).sum::<u8>()
    })
}
