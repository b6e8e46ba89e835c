//! The scan's inner loop: who has won on each board, and the checksum of the boards, in one pass.
//!
//! Finding five or more in a row takes three quarters of the work of finding exactly five. A board with
//! only one such five has no overline, so where nothing can shut a run in, that is its answer. The few
//! boards with more are in doubt, and are gathered for the exact search.

use super::{
    Kernel, Lanes, ShapedTask,
    checksum::Checksum,
    lanes::prefetch_after,
    runs::{Winning, add_fives, add_starts, any_and_several},
    shape::Shape,
};
use crate::board::{Direction, LANES, Octet, Size, Stones, ones};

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
        if !winning.shut_in || winning.overline == [true; 2] {
            return self.exact_wins(size, blocks, winning);
        }
        let (mut wins, doubts) = self.run_shaped(size, Pass(LoneFive, blocks));
        if doubts.len() < wins.black.len() {
            return self.exact_wins(size, blocks, winning);
        }
        let (doubtful, block) = (boards_of(&doubts), 2 * size.words());
        let mut gathered = vec![[0; LANES]; doubtful.len().div_ceil(LANES) * block];
        for (place, &board) in doubtful.iter().enumerate() {
            let into = &mut gathered[place / LANES * block..][..block];
            Stones::in_blocks(size, blocks, board).copy_into(into, place % LANES);
        }
        let exact = self.exact_wins(size, &gathered, winning);
        for (place, &board) in doubtful.iter().enumerate() {
            let [black, white, _] = exact.of(place);
            wins.black[board / LANES] |= u8::from(black) << (board % LANES);
            wins.white[board / LANES] |= u8::from(white) << (board % LANES);
        }
        wins
    }

    fn exact_wins(self, size: Size, blocks: &[Octet], winning: Winning) -> Wins {
        match (winning.overline, winning.shut_in) {
            ([true, true], true) => self.run_shaped(size, Pass(AnyFive, blocks)),
            ([false, true], true) => self.run_shaped(size, Pass(Exact::<false, true, true>, blocks)),
            ([_, false], true) => self.run_shaped(size, Pass(Exact::<false, false, true>, blocks)),
            ([_, false], false) => self.run_shaped(size, Pass(Exact::<false, false, false>, blocks)),
            ([_, true], false) => self.run_shaped(size, Pass(Exact::<true, true, false>, blocks)),
        }
        .0
    }
}

/// The boards whose bits are set.
fn boards_of(marks: &[u8]) -> Vec<usize> {
    let mut boards = Vec::new();
    for (first, eight) in (0..).step_by(64).zip(marks.chunks(8)) {
        let bits = eight.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
        boards.extend(ones(bits).map(|bit| first + bit as usize));
    }
    boards
}

/// A way to tell who has won.
trait Search {
    /// The lanes that Black has won, that White has won, and that are left in doubt.
    fn search<V: Lanes, const N: usize, const SLOT: i32>(
        shape: Shape<N, SLOT>,
        stones: &[[V; N]; 2],
    ) -> [u8; 3];
}

/// The lanes in which one of `marks` is on one of `stones`.
#[inline(always)]
fn meet<V: Lanes>(marks: &[V], stones: &[V]) -> u8 {
    let mut both = V::zero();
    for (&marks, &stones) in marks.iter().zip(stones) {
        both = both.or_both(marks, stones);
    }
    both.nonzero()
}

#[inline(always)]
fn fives<V: Lanes, const N: usize, const SLOT: i32>(shape: Shape<N, SLOT>, stones: &[[V; N]; 2]) -> [V; N] {
    // Spelled out, so that each direction's shifts are constants.
    let mut fives = [V::zero(); N];
    add_fives(shape, stones, Direction::Across, &mut fives);
    add_fives(shape, stones, Direction::DownRight, &mut fives);
    add_fives(shape, stones, Direction::UpRight, &mut fives);
    add_fives(shape, stones, Direction::Down, &mut fives);
    fives
}

/// Five or more win.
struct AnyFive;

impl Search for AnyFive {
    #[inline(always)]
    fn search<V: Lanes, const N: usize, const SLOT: i32>(
        shape: Shape<N, SLOT>,
        stones: &[[V; N]; 2],
    ) -> [u8; 3] {
        let fives = &fives(shape, stones)[..shape.words()];
        [meet(fives, &stones[0]), meet(fives, &stones[1]), 0]
    }
}

/// A board's only five wins.
struct LoneFive;

impl Search for LoneFive {
    #[inline(always)]
    fn search<V: Lanes, const N: usize, const SLOT: i32>(
        shape: Shape<N, SLOT>,
        stones: &[[V; N]; 2],
    ) -> [u8; 3] {
        let fives = &fives(shape, stones)[..shape.words()];
        let ([any, several], black) = (any_and_several(fives), meet(fives, &stones[0]));
        [black & !several, any & !black & !several, several]
    }
}

/// The parameters are the fields of [`Winning`], so that each rule pays only for its own tests.
struct Exact<const BLACK: bool, const WHITE: bool, const SHUT_IN: bool>;

impl<const BLACK: bool, const WHITE: bool, const SHUT_IN: bool> Search for Exact<BLACK, WHITE, SHUT_IN> {
    #[inline(always)]
    fn search<V: Lanes, const N: usize, const SLOT: i32>(
        shape: Shape<N, SLOT>,
        stones: &[[V; N]; 2],
    ) -> [u8; 3] {
        let (winning, mut starts) = (Winning { overline: [BLACK, WHITE], shut_in: SHUT_IN }, [V::zero(); N]);
        add_starts(shape, stones, Direction::Across, winning, &mut starts);
        add_starts(shape, stones, Direction::DownRight, winning, &mut starts);
        add_starts(shape, stones, Direction::UpRight, winning, &mut starts);
        add_starts(shape, stones, Direction::Down, winning, &mut starts);
        let starts = &starts[..shape.words()];
        [meet(starts, &stones[0]), meet(starts, &stones[1]), 0]
    }
}

/// Searches every block, and also returns for each the boards in doubt. If those are too many to be worth
/// gathering, it gives up and returns none.
struct Pass<'a, S>(S, &'a [Octet]);

impl<S: Search> ShapedTask for Pass<'_, S> {
    type Output = (Wins, Vec<u8>);

    #[inline(always)]
    fn run<V: Lanes, const N: usize, const SLOT: i32>(self, shape: Shape<N, SLOT>) -> Self::Output {
        let count = self.1.len() / shape.block();
        let [mut black, mut white, mut full, mut doubts] = [(); 4].map(|()| vec![0; count]);
        let (mut checksum, first_mask, mut doubtful) = (Checksum::new(), V::splat(shape.0.mask(0)), 0);
        for (number, block) in (0..count).zip(self.1.chunks_exact(shape.block())) {
            prefetch_after(block);
            checksum.add::<V>(bytemuck::cast_slice(block));
            let (mut marks, mut gaps) = ([0; 3], 0);
            for first in (0..LANES).step_by(V::WIDTH) {
                let stones = shape.load::<V>(block, first);
                gaps |= first_mask.without(stones[0][0].or(stones[1][0])).nonzero() << first;
                for (marks, found) in marks.iter_mut().zip(S::search(shape, &stones)) {
                    *marks |= found << first;
                }
            }
            [black[number], white[number], doubts[number]] = marks;
            // Nearly every board has a gap in its first word already.
            if gaps != u8::MAX {
                full[number] = full_boards(shape.0, block);
            }
            doubtful += marks[2].count_ones() as usize;
            if doubtful > 32 + number {
                doubts.clear();
                break;
            }
        }
        (Wins { black, white, full, checksum: checksum.finish(bytemuck::cast_slice(self.1)) }, doubts)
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
