//! The scan's inner loop: who has won on each board, and the checksum of the boards, in one pass.
//!
//! On AVX2 this loop is bound by arithmetic and not by memory. Testing for five or more first, and for exactly
//! five only on the boards in doubt, is no faster.

use super::{
    checksum::Checksum,
    dispatch::Kernel,
    lanes::{Lanes, prefetch_after},
    runs::{Winning, add_fives, add_starts},
    shape::Shape,
    task::ShapedTask,
};
use crate::board::{Direction, LANES, LaneWords, Size};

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
    /// Who has a winning run on each board of `blocks`.
    pub(crate) fn wins(self, size: Size, blocks: &[LaneWords], winning: Winning) -> Wins {
        match (winning.overline_wins, winning.wins_when_shut_in) {
            ([true, true], true) => self.run_shaped(size, Pass::<true, true, true>(blocks)),
            ([false, true], true) => self.run_shaped(size, Pass::<false, true, true>(blocks)),
            ([_, false], true) => self.run_shaped(size, Pass::<false, false, true>(blocks)),
            ([_, false], false) => self.run_shaped(size, Pass::<false, false, false>(blocks)),
            ([_, true], false) => self.run_shaped(size, Pass::<true, true, false>(blocks)),
        }
    }
}

/// The lanes in which one of `marks` is on one of `stones`.
#[inline(always)]
fn overlap<V: Lanes>(marks: &[V], stones: &[V]) -> u8 {
    let mut both = V::zero();
    for (&marks, &stones) in marks.iter().zip(stones) {
        both = both.or_both(marks, stones);
    }
    both.nonzero()
}

/// `BLACK` and `WHITE` say whose overlines win. With `SHUT_IN` they are a [`Winning`] as constants, so
/// that each rule pays only for its own tests.
struct Pass<'a, const BLACK: bool, const WHITE: bool, const SHUT_IN: bool>(&'a [LaneWords]);

impl<const BLACK: bool, const WHITE: bool, const SHUT_IN: bool> Pass<'_, BLACK, WHITE, SHUT_IN> {
    /// Marks a stone of each winning run along `direction`.
    #[inline(always)]
    fn mark<V: Lanes, const N: usize, const SLOT: i32>(
        shape: Shape<N, SLOT>,
        stones: &[[V; N]; 2],
        direction: Direction,
        marks: &mut [V; N],
    ) {
        if BLACK && WHITE && SHUT_IN {
            // Any five will do, which takes three quarters of the work.
            add_fives(shape, stones, direction, marks);
        } else {
            let winning = Winning { overline_wins: [BLACK, WHITE], wins_when_shut_in: SHUT_IN };
            add_starts(shape, stones, direction, winning, marks);
        }
    }
}

impl<const BLACK: bool, const WHITE: bool, const SHUT_IN: bool> ShapedTask
    for Pass<'_, BLACK, WHITE, SHUT_IN>
{
    type Output = Wins;

    #[inline(always)]
    fn run<V: Lanes, const N: usize, const SLOT: i32>(self, shape: Shape<N, SLOT>) -> Wins {
        let count = self.0.len() / shape.block();
        let mut black = vec![0; count];
        let mut white = vec![0; count];
        let mut full = vec![0; count];
        let mut checksum = Checksum::new();
        let first_mask = V::splat(shape.0.mask(0));
        for (number, block) in (0..count).zip(self.0.chunks_exact(shape.block())) {
            prefetch_after(block);
            checksum.add::<V>(bytemuck::cast_slice(block));
            let mut black_won = 0;
            let mut white_won = 0;
            let mut gaps = 0;
            for first in (0..LANES).step_by(V::WIDTH) {
                let stones = shape.load::<V>(block, first);
                let mut marks = [V::zero(); N];
                gaps |= first_mask.without(stones[0][0].or(stones[1][0])).nonzero() << first;
                // Spelled out, so that each direction's shifts are constants.
                Self::mark(shape, &stones, Direction::Across, &mut marks);
                Self::mark(shape, &stones, Direction::DownRight, &mut marks);
                Self::mark(shape, &stones, Direction::UpRight, &mut marks);
                Self::mark(shape, &stones, Direction::Down, &mut marks);
                black_won |= overlap(&marks[..shape.words()], &stones[0]) << first;
                white_won |= overlap(&marks[..shape.words()], &stones[1]) << first;
            }
            black[number] = black_won;
            white[number] = white_won;
            // Nearly every board has a gap in its first word already.
            if gaps != u8::MAX {
                full[number] = full_boards(shape.0, block);
            }
        }
        Wins { black, white, full, checksum: checksum.finish(bytemuck::cast_slice(self.0)) }
    }
}

/// A bit for each board of a block that has no empty point.
#[cold]
fn full_boards(size: Size, block: &[LaneWords]) -> u8 {
    let (black, white) = block.split_at(size.words());
    let mut full = u8::MAX;
    for word in 0..size.words() {
        let mask = size.mask(word);
        for lane in 0..LANES {
            let has_gap = mask & !(black[word][lane] | white[word][lane]) != 0;
            full &= !(u8::from(has_gap) << lane);
        }
    }
    full
}
