//! What shows that a game needs no replay: its moves are in turn, and only the last of them can have ended it.
//!
//! A move has the bits of the record file: the column and then White's bit in its low byte, and the rank and then the
//! bit of a set-up stone in its high byte.

use super::{
    count::count_all_stones,
    dispatch::Kernel,
    lanes::Lanes,
    runs::add_fives,
    shape::Shape,
    task::{ShapedTask, Task},
};
use crate::board::{Direction, LANES, LaneWords, Point, Size};

/// Where a game's moves lie among those of its batch.
#[derive(Debug, Default, Clone, Copy)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    #[inline(always)]
    pub fn of<T>(self, moves: &[T]) -> &[T] {
        &moves[self.start as usize..self.end as usize]
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    /// How many moves the side that begins has.
    #[inline(always)]
    pub(super) fn turns(self) -> usize {
        self.len().div_ceil(2)
    }
}

impl Kernel {
    /// For each block, the games whose final board does not tell how they ended: some move placed no stone, the last
    /// is no move, or five stood in a row before it. `games` has one for each board.
    pub(crate) fn in_need_of_replay(
        self,
        size: Size,
        blocks: &[LaneWords],
        moves: &[u16],
        games: &[Span],
    ) -> Vec<u8> {
        self.run_shaped(size, BeforeLastMove { blocks, moves, games })
    }

    /// For each game, whether it has no set-up stones, and its moves alternate from Black.
    pub(crate) fn are_in_turn(self, moves: &[u16], games: &[Span]) -> Vec<bool> {
        self.run(InTurn { bytes: bytemuck::cast_slice(moves), games })
    }
}

/// The last stones of the games of a block.
#[derive(Default, Clone, Copy)]
struct LastStones {
    /// The number of its word, in every byte.
    word: LaneWords,
    bit: LaneWords,
    /// How many stones the board must have; more than any has if the last move placed none.
    count: LaneWords,
}

const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;

impl LastStones {
    #[inline(always)]
    fn fill(&mut self, size: Size, moves: &[u16], games: &[Span]) {
        for (lane, game) in games.iter().enumerate().take(LANES) {
            // An empty game gets rank 0, and a set-up stone one from 128 up. Both are off the board.
            let [low, rank] = game.of(moves).last().map_or([0; 2], |last| last.to_le_bytes());
            let point = Point { col: low & 0x7f, rank };
            self.count[lane] = u64::MAX;
            if size.contains(point) {
                let (word, bit) = size.place(point);
                (self.word[lane], self.bit[lane]) = (word as u64 * EVERY_BYTE, bit);
                self.count[lane] = game.len() as u64;
            }
        }
    }
}

struct BeforeLastMove<'a> {
    blocks: &'a [LaneWords],
    moves: &'a [u16],
    games: &'a [Span],
}

impl ShapedTask for BeforeLastMove<'_> {
    type Output = Vec<u8>;

    #[inline(always)]
    fn run<V: Lanes, const N: usize, const SLOT: i32>(self, shape: Shape<N, SLOT>) -> Vec<u8> {
        /// A vector load right after the stores of its lanes would have to wait for them.
        const BLOCKS_AHEAD: usize = 32;
        let mut marks = Vec::with_capacity(self.games.len().div_ceil(LANES));
        let mut lasts = [LastStones::default(); BLOCKS_AHEAD];
        let stretches = self.blocks.chunks(BLOCKS_AHEAD * shape.block());
        for (blocks, games) in stretches.zip(self.games.chunks(BLOCKS_AHEAD * LANES)) {
            for (last, games) in lasts.iter_mut().zip(games.chunks(LANES)) {
                last.fill(shape.0, self.moves, games);
            }
            for (block, last) in blocks.chunks_exact(shape.block()).zip(&lasts) {
                let mut marked = 0;
                for first in (0..LANES).step_by(V::WIDTH) {
                    marked |= faults::<V, N, SLOT>(shape, block, last, first).nonzero() << first;
                }
                marks.push(marked);
            }
        }
        marks
    }
}

/// Not zero in the lanes whose count of stones is wrong, or that have a five without their last stone.
#[inline(always)]
fn faults<V: Lanes, const N: usize, const SLOT: i32>(
    shape: Shape<N, SLOT>,
    block: &[LaneWords],
    last: &LastStones,
    first: usize,
) -> V {
    let mut faults = count_all_stones::<V>(block, first).xor(V::load(&last.count, first));
    let mut stones = shape.load::<V>(block, first);
    for word in 0..shape.words() {
        let is_here = V::load(&last.word, first).equal_bytes(V::splat(word as u64 * EVERY_BYTE));
        for colour in &mut stones {
            colour[word] = colour[word].without(is_here.and(V::load(&last.bit, first)));
        }
    }
    let mut fives = [V::zero(); N];
    // Spelled out, so that each direction's shifts are constants.
    add_fives(shape, &stones, Direction::Across, &mut fives);
    add_fives(shape, &stones, Direction::DownRight, &mut fives);
    add_fives(shape, &stones, Direction::UpRight, &mut fives);
    add_fives(shape, &stones, Direction::Down, &mut fives);
    for &word in &fives[..shape.words()] {
        faults = faults.or(word);
    }
    faults
}

struct InTurn<'a> {
    bytes: &'a [u8],
    games: &'a [Span],
}

impl Task for InTurn<'_> {
    type Output = Vec<bool>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Vec<bool> {
        /// Most games are no longer, so the loop over one seldom goes round again.
        const BYTES: usize = 128;
        /// Of every four bytes, only the third has its top bit set: that is White's.
        const IN_TURN: u128 = u128::MAX / 15 * 0b0100;
        let mut answers = vec![true; self.games.len()];
        let mut padded = [0; BYTES];
        for (game, is_in_turn) in self.games.iter().zip(&mut answers) {
            let (mut at, end) = (2 * game.start as usize, 2 * game.end as usize);
            while at < end {
                let rest = &self.bytes[at..];
                let bytes: &[u8; BYTES] = if let Some(whole) = rest.first_chunk() {
                    whole
                } else {
                    padded[..rest.len()].copy_from_slice(rest);
                    &padded
                };
                let mut tops = 0;
                for first in (0..BYTES).step_by(V::BYTES) {
                    tops |= u128::from(V::read(&bytes[first..]).top_bits()) << first;
                }
                *is_in_turn &= (tops ^ IN_TURN).trailing_zeros() as usize >= BYTES.min(end - at);
                at += BYTES;
            }
        }
        answers
    }
}
