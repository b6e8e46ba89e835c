//! A position or a game with its details; batches of them; and judging a batch.

mod batch;
mod builder;
mod draft;
mod fields;
mod findings;
mod flags;
mod judge;
mod row;

pub(crate) use batch::{Batch, Boards, Column, Group, RawRecords};
pub(crate) use builder::{Builder, OwnedBatch};
pub(crate) use draft::Draft;
pub(crate) use fields::FieldSink;
pub use findings::Finding;
pub(crate) use findings::Findings;
pub(crate) use judge::{Judge, Judged, count_outcomes};
pub use row::Record;

/// Another name for [`Record`].
pub type Row<'a> = Record<'a>;
pub(crate) use flags::Flags;

use crate::{
    board::{Colour, Size, Stones},
    rules::{Move, split_setup},
};

/// A record's texts. One that is missing is empty.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    BlackPlayer,
    WhitePlayer,
    Event,
    Date,
    Source,
}

impl Detail {
    pub const ALL: [Self; 5] = [Self::BlackPlayer, Self::WhitePlayer, Self::Event, Self::Date, Self::Source];
}

/// One record of a batch.
#[derive(Clone, Copy)]
pub(crate) struct RawRecord<'a> {
    pub flags: Flags,
    /// The position, or every stone of the game.
    pub stones: Stones<'a>,
    /// A game's set-up stones and moves; empty for a position.
    pub moves: &'a [Move],
    pub texts: [&'a str; 5],
    /// The record's place in its source, from 0.
    pub index: u64,
}

impl<'a> RawRecord<'a> {
    pub fn size(&self) -> Size {
        self.stones.size
    }

    pub fn text(&self, which: Detail) -> &'a str {
        self.texts[which as usize]
    }

    /// The same record, with `rule` in place of its own if one is given.
    pub fn under(mut self, rule: Option<crate::Rule>) -> Self {
        self.flags.set_rule(rule.or(self.flags.rule()));
        self
    }

    /// The moves without the set-up stones.
    pub fn played(&self) -> &'a [Move] {
        split_setup(self.moves).1
    }

    /// The stones that are there without having been played: all of them, in a position.
    pub fn setup(&self) -> Vec<Move> {
        if self.flags.is_game() {
            return split_setup(self.moves).0.to_vec();
        }
        let stones =
            |&colour: &Colour| self.stones.points(colour).map(move |point| Move::set_up(colour, point));
        Colour::ALL.iter().flat_map(stones).collect()
    }

    /// Whose turn it is at the end: after the last move, else as stated, else by the count of stones.
    pub fn to_move(self) -> Colour {
        let by_count = || {
            Colour::after(usize::from(self.stones.count(Colour::Black) > self.stones.count(Colour::White)))
        };
        self.played()
            .last()
            .map(|last| last.colour().other())
            .or(self.flags.to_move())
            .unwrap_or_else(by_count)
    }
}

impl RawRecord<'_> {
    /// The side whose turn it was before the first move.
    pub fn first_to_move(&self) -> Colour {
        self.flags.to_move().unwrap_or_else(|| crate::rules::due_after(split_setup(self.moves).0))
    }
}
