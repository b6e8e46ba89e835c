//! The moves of a record that have a position in the table.

use std::ops::Range;

use super::key::{Hashes, Key};
use crate::{
    board::{Colour, Size},
    record::Record,
    rules::{By, Move, Rule, split_setup, with_line_board},
};

/// A record's set-up stones and moves, up to the deciding one. For a sample they end with the move that it holds.
pub(crate) struct Line<'a> {
    pub(super) size: Size,
    pub(super) stones: &'a [Move],
    /// How many of the stones were set up. Those of a sample without an order count as moves.
    pub(super) setup: usize,
    /// The first of the stones that has a position before it in the table.
    first: usize,
    /// Whether the last is a foul or an illegal move.
    pub(super) ends_unsound: bool,
    is_ordered_sample: bool,
}

impl<'a> Line<'a> {
    /// A sample does not say which game it is from. Those that share so many first moves are taken to be from one.
    const MOVES_THAT_TELL_A_GAME: usize = 10;

    /// `None` if it has no move before its end. `room` is only for the stones of a sample.
    pub fn of(record: &Record<'a>, room: &'a mut Vec<Move>) -> Option<Self> {
        let (size, verdict) = (record.size(), record.verdict());
        let (setup, played) = split_setup(record.raw.moves);
        let setup = setup.len();
        if !record.is_sample() {
            let plies = verdict.by.map_or(played.len(), |_| verdict.ply.unwrap_or(0) as usize);
            let ends_unsound = verdict.by.is_some_and(|by| !matches!(by, By::Five | By::Full));
            let stones = &record.raw.moves[..setup + plies];
            return (plies > 0).then_some(Self {
                size,
                stones,
                setup,
                first: setup,
                ends_unsound,
                is_ordered_sample: false,
            });
        }
        let mut candidates = record.raw.entries.candidates();
        let (_, next) =
            candidates.find(|&(ply, _)| ply == played.len() + 1).filter(|_| verdict.by.is_none())?;
        let next = next.as_move(record.to_move());
        let is_ordered_sample = record.raw.flags.is_game();
        *room = if is_ordered_sample { record.raw.moves.into() } else { record.raw.setup() };
        room.push(next);
        let ends_unsound = !is_sound(record, next);
        Some(Self { size, stones: room, setup, first: room.len() - 1, ends_unsound, is_ordered_sample })
    }

    /// The places among the stones of the moves that have a position in the table.
    pub(super) fn moves(&self) -> Range<usize> {
        self.first..self.stones.len()
    }

    /// The key of the position before each of those.
    pub(super) fn keys(&self) -> impl Iterator<Item = Key> {
        let mut hashes = Hashes::of(self.size, &self.stones[..self.first]);
        self.stones[self.first..].iter().map(move |&next| {
            let key = hashes.key(next.colour());
            hashes.add(next);
            key
        })
    }

    /// What its game is known by in a split. Copies of a game have the same, also if they are turned.
    pub(super) fn key_of_game(&self) -> Key {
        let telling =
            if self.is_ordered_sample { self.setup + Self::MOVES_THAT_TELL_A_GAME } else { usize::MAX };
        Hashes::of(self.size, &self.stones[..self.stones.len().min(telling)]).key(Colour::Black)
    }
}

/// Whether `next` is neither illegal nor, under a rule that is known, a foul.
fn is_sound(sample: &Record, next: Move) -> bool {
    let Some(point) = next.point() else { return true };
    let stones = sample.raw.stones;
    let is_foul = |rule: Rule| {
        rule.restricts(next.colour())
            && with_line_board(|board| {
                board.load(stones);
                board.foul_at(point).is_some()
            })
    };
    stones.size.contains(point) && stones.get(point).is_none() && !sample.rule().is_some_and(is_foul)
}
