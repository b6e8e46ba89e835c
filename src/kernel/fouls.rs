//! Which of Black's moves may be fouls under renju. It misses none, and leaves the last word to the rules.
//!
//! A [window](super::windows) reaches four points each way. That is one too few to tell whether a four would become an
//! overline, and says nothing of whether a three's next stone is itself forbidden. So some suspects are innocent.
//!
//! A move is part of a four if some stretch of five points through it has no blocked point and one empty one. The
//! stretch reaches some way before the move, and the rest after it, so each half of the window is asked by itself, with a
//! bit of the answer for each way to divide the stretch. A three is the same with four points and an empty one at each end.

use super::{
    dispatch::Kernel,
    games::Span,
    lanes::Lanes,
    task::Task,
    windows::{MOST_MOVES, Played, Windows, is_wide},
};
use crate::board::Size;

/// A game that may have a foul.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Suspect {
    /// Its place among the games that were screened.
    pub game: usize,
    /// How many of its first moves are certainly none.
    pub sound_moves: usize,
}

impl Kernel {
    /// The `games` in which Black may have made a foul or five in a row. They must be in order, with their moves in turn
    /// and each on a point of its own.
    pub(crate) fn screen_for_fouls(self, size: Size, moves: &[u16], games: &[Span]) -> Vec<Suspect> {
        if is_wide(size) {
            self.run(Screen::<true> { size, moves, games })
        } else {
            self.run(Screen::<false> { size, moves, games })
        }
    }
}

/// A foul takes five black stones.
const FIRST_POSSIBLE_PLY: usize = 8;

struct Screen<'a, const WIDE: bool> {
    size: Size,
    moves: &'a [u16],
    games: &'a [Span],
}

impl<const WIDE: bool> Task for Screen<'_, WIDE> {
    type Output = Vec<Suspect>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Vec<Suspect> {
        // Past this length the rules are quicker. A plain word has no quick way to look bytes up.
        let longest = if V::WIDTH == 1 { 2 * FIRST_POSSIBLE_PLY } else { 8 * V::BYTES };
        let mut suspects = Vec::new();
        let mut played = Played::<WIDE>::new(self.size);
        let mut prepared = 0..0;
        for (game, span) in self.games.iter().enumerate() {
            if span.len() > longest {
                suspects.push(Suspect { game, sound_moves: FIRST_POSSIBLE_PLY });
                continue;
            }
            if span.end as usize > prepared.end && span.len() > FIRST_POSSIBLE_PLY {
                let start = span.start as usize;
                prepared =
                    start..self.moves.len().min(start + if V::WIDTH == 1 { longest } else { MOST_MOVES });
                played.fill::<V>(&self.moves[prepared.clone()]);
            }
            let mut ply = FIRST_POSSIBLE_PLY;
            while ply < span.len() {
                let marks = suspicious(played.around::<V>(span.start as usize - prepared.start, ply));
                let sound_moves = ply + marks.trailing_zeros() as usize / 4 * 2;
                if marks != 0 && sound_moves < span.len() {
                    suspects.push(Suspect { game, sound_moves });
                    break;
                }
                ply += V::BYTES / 2;
            }
        }
        suspects
    }
}

/// Four bits for each move, of which some are set if it may be a foul.
#[inline(always)]
fn suspicious<V: Lanes>(windows: Windows<V>) -> u64 {
    let own = halves(windows.own);
    let blocked = halves(windows.blocked);
    let [fives, fours] = FOURS.stretches(own, blocked);
    let [_, threes] = THREES.stretches(own, blocked);
    let two_fours_in_line = fours.and(fours.look_up(FURTHER_ON));
    let with_four = fours.nonzero_bytes();
    // Even where the four is none for making six, its line has no three: one end of that would make six too.
    let with_three = threes.nonzero_bytes() & !with_four;
    fives.or(two_fours_in_line).nonzero_bytes() | two_of_four(with_four) | two_of_four(with_three)
}

/// The bits before the move, and those after it.
#[inline(always)]
fn halves<V: Lanes>(windows: V) -> [V; 2] {
    let half = V::repeat([0x0f; 4]);
    [windows.and(half), windows.shr(4).and(half)]
}

/// Some bit of each four bits that have at least two set.
#[inline(always)]
fn two_of_four(bits: u64) -> u64 {
    let [even, odd] = [bits & 0x5555_5555_5555_5555, bits >> 1 & 0x5555_5555_5555_5555];
    let pairs_with_any = even | odd;
    even & odd | pairs_with_any & pairs_with_any >> 2 & 0x1111_1111_1111_1111
}

/// For a set of stretches, those that start at least two points from the first. Next to it is the same straight four.
const FURTHER_ON: [u8; 16] = {
    let mut table = [0; 16];
    let mut stretches = 1;
    while stretches < 16 {
        table[stretches] = u8::MAX << (stretches.trailing_zeros() + 2);
        stretches += 1;
    }
    table
};

/// For each half of a window, which stretches it allows. Bit `k` is the stretch with `k` points before the move.
struct Tables {
    /// By the own stones: its part of the stretch is full.
    full: [[u8; 16]; 2],
    /// Or lacks one stone.
    one_short: [[u8; 16]; 2],
    /// By the blocked points: none is in the way.
    free: [[u8; 16]; 2],
}

const FOURS: Tables = Tables::of(5, false);
const THREES: Tables = Tables::of(4, true);

impl Tables {
    const fn of(length: u32, has_empty_ends: bool) -> Self {
        let mut tables = Self { full: [[0; 16]; 2], one_short: [[0; 16]; 2], free: [[0; 16]; 2] };
        let mut entry = 0;
        while entry < 2 * 16 * length as usize {
            let (half, bits, before) = (entry % 2, entry / 2 % 16, entry as u32 / 32);
            let reach = if half == 0 { before } else { length - 1 - before };
            let inside = (1 << reach) - 1;
            let end = (has_empty_ends as usize) << reach;
            let lacking = (inside & !bits).count_ones();
            tables.full[half][bits] |= ((lacking == 0 && bits & end == 0) as u8) << before;
            tables.one_short[half][bits] |= ((lacking == 1 && bits & end == 0) as u8) << before;
            tables.free[half][bits] |= ((bits & (inside | end) == 0) as u8) << before;
            entry += 1;
        }
        tables
    }

    /// The free stretches that are full, and those that lack one stone.
    #[inline(always)]
    fn stretches<V: Lanes>(&self, own: [V; 2], blocked: [V; 2]) -> [V; 2] {
        let free = blocked[0].look_up(self.free[0]).and(blocked[1].look_up(self.free[1]));
        let full = [own[0].look_up(self.full[0]), own[1].look_up(self.full[1])];
        let short = [own[0].look_up(self.one_short[0]), own[1].look_up(self.one_short[1])];
        [free.and(full[0]).and(full[1]), free.and(full[0].and(short[1]).or_both(short[0], full[1]))]
    }
}
