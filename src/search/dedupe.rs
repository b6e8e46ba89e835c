//! Records that are equal up to symmetry. Whole keys are compared, never hashes alone.

use std::rc::Rc;

use foldhash::fast::RandomState;
use indexmap::{IndexMap, map::Entry};

use crate::{
    board::{Colour, Size, Symmetry},
    record::{Detail, RawRecord},
    rules::{Move, Outcome},
};

/// What a record and all its images have in common: the size, and the least of their lists of stones.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Likeness(Size, Box<[Move]>);

impl Likeness {
    /// With `by_board`, a game is only its final board, whatever the order of its moves.
    pub fn of(record: &RawRecord, by_board: bool) -> Self {
        let size = record.size();
        let on_board =
            |&colour: &Colour| record.stones.points(colour).map(move |point| Move::set_up(colour, point));
        let (setup, played) = if by_board {
            (Colour::ALL.iter().flat_map(on_board).collect(), &[][..])
        } else {
            (record.setup(), record.played())
        };
        let image = |turn: Symmetry| {
            let mut stones: Box<[Move]> =
                setup.iter().chain(played).map(|stone| stone.turned(size, turn)).collect();
            stones[..setup.len()].sort_unstable();
            stones
        };
        let stones = if setup.is_empty() {
            image(Symmetry::canonical(size, played.iter().map(|stone| stone.target())))
        } else {
            Symmetry::all(size).map(image).min().unwrap_or_default()
        };
        Self(size, stones)
    }
}

/// The record to compare a later one's result with: the first of its kind that has a result.
pub(crate) struct Earlier {
    pub source: Rc<str>,
    pub index: u64,
    pub recorded: Option<Outcome>,
}

pub(crate) enum Seen<'a> {
    New,
    Repeat,
    /// A repeat whose recorded result is not the earlier record's.
    Conflict(&'a Earlier),
}

#[derive(Default)]
pub(crate) struct Memory {
    /// This map keeps each key's hash and the order of insertion, so that neither growing it nor dropping
    /// it visits millions of keys in random order.
    records: IndexMap<Likeness, Earlier, RandomState>,
    source: Rc<str>,
}

impl Memory {
    pub fn see(&mut self, likeness: Likeness, record: &RawRecord) -> Seen<'_> {
        if *self.source != *record.text(Detail::Source) {
            self.source = record.text(Detail::Source).into();
        }
        let recorded = record.flags.recorded().filter(|_| !record.flags.is_inferred());
        let this = Earlier { source: self.source.clone(), index: record.index, recorded };
        match self.records.entry(likeness) {
            Entry::Vacant(place) => {
                place.insert(this);
                Seen::New
            }
            Entry::Occupied(mut earlier) if earlier.get().recorded.is_none() => {
                earlier.insert(this);
                Seen::Repeat
            }
            Entry::Occupied(earlier) if recorded.is_some() && recorded != earlier.get().recorded => {
                Seen::Conflict(earlier.into_mut())
            }
            Entry::Occupied(_) => Seen::Repeat,
        }
    }
}
