//! Which of Black's moves may be fouls under renju. It misses none, and leaves the last word to the rules.
//!
//! A [window](super::windows) reaches four points each way. That is one too few to tell whether a four would become an
//! overline, and says nothing of whether a three's next stone is itself forbidden. So some suspects are innocent.
//!
//! A move is part of a four if some stretch of five points through it has no blocked point and one empty one. The
//! stretch reaches some way before the move, and the rest after it, so each half of the window is asked by itself, with a
//! bit of the answer for each way to divide the stretch. A three is the same with four points and an empty one at each end.

use std::ops::Range;

use super::{
    dispatch::Kernel,
    games::Span,
    lanes::Lanes,
    task::Task,
    windows::{Abreast, Windows, is_wide},
};
use crate::board::{Colour, Size, ones};

/// Moves of which one may be a foul.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Suspect {
    /// The place of their game among those that were screened.
    pub game: usize,
    /// Counted from 0.
    pub plies: Range<u16>,
}

impl Kernel {
    /// The moves with which Black may have made a foul or five in a row; those of one game come in order. The moves of
    /// each game must be in turn, and each on a point of its own.
    pub(crate) fn screen_for_fouls(self, size: Size, moves: &[u16], games: &[Span]) -> Vec<Suspect> {
        if is_wide(size) {
            self.run(Screen::<true> { size, moves, games })
        } else {
            self.run(Screen::<false> { size, moves, games })
        }
    }
}

/// A foul takes five black stones.
const FIRST_POSSIBLE_TURN: usize = 4;

struct Screen<'a, const WIDE: bool> {
    size: Size,
    moves: &'a [u16],
    games: &'a [Span],
}

impl<const WIDE: bool> Task for Screen<'_, WIDE> {
    type Output = Vec<Suspect>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Vec<Suspect> {
        // Past so many turns the rules are quicker. A plain word has no quick way to look bytes up.
        let most_turns = if V::WIDTH == 1 { FIRST_POSSIBLE_TURN + 1 } else { 4 * V::BYTES };
        // Games of the same length share a vector, so that no lane is idle.
        let order = by_length(self.games, most_turns);
        let first_with_more = |turns| order.partition_point(|&game| self.games[game].turns() <= turns);
        let (start, end) = (first_with_more(FIRST_POSSIBLE_TURN), first_with_more(most_turns));
        let whole_game = |&game: &usize| Suspect { game, plies: 0..self.games[game].len() as u16 };
        let mut suspects: Vec<Suspect> = order[end..].iter().map(whole_game).collect();

        let most_turns = order[start..end].last().map_or(0, |&game| self.games[game].turns());
        let mut abreast = Abreast::<V, WIDE>::new(self.size, most_turns);
        for games in order[start..end].rchunks(Abreast::<V, WIDE>::GAMES) {
            let turns = self.games[games[games.len() - 1]].turns();
            abreast.fill(self.moves, games.iter().map(|&game| self.games[game]), turns);
            for turn in FIRST_POSSIBLE_TURN..turns {
                for bit in ones(suspicious(abreast.around(turn, Colour::Black))) {
                    if let Some(&game) = games.get(bit as usize / 4)
                        && turn < self.games[game].turns()
                    {
                        suspects.push(Suspect { game, plies: 2 * turn as u16..2 * turn as u16 + 1 });
                    }
                }
            }
        }
        suspects
    }
}

/// The places of the games, by their number of turns. Those with more than `most_turns` come last, in any order.
fn by_length(games: &[Span], most_turns: usize) -> Vec<usize> {
    let class_of = |game: &Span| game.turns().min(most_turns + 1);
    let mut next_place = vec![0; most_turns + 2];
    games.iter().for_each(|game| next_place[class_of(game)] += 1);
    next_place.iter_mut().fold(0, |before, count| before + std::mem::replace(count, before));
    let mut order = vec![0; games.len()];
    for (number, game) in games.iter().enumerate() {
        let place = &mut next_place[class_of(game)];
        order[*place] = number;
        *place += 1;
    }
    order
}

/// Four bits for each game, of which some are set if its move may be a foul.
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
