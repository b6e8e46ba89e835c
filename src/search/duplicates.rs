//! Records that are equal up to symmetry. Whole keys are compared, never hashes alone.

use std::rc::Rc;

use foldhash::fast::RandomState;
use indexmap::{IndexMap, map::Entry};
use serde::Serialize;

use crate::{
    board::{Size, Symmetry},
    record::{Detail, RawRecord},
    rules::{Move, Outcome, as_setup},
};

/// What two records must share, up to symmetry, for one to be a duplicate of the other.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sameness {
    /// Their set-up stones, and their moves in order.
    #[default]
    Moves,
    /// Their final boards.
    FinalBoard,
}

/// What became of the records of a search for duplicates. It serializes as the totals of `fivescan dedupe`.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DuplicateCounts {
    /// All that were read and passed the filter.
    pub records: u64,
    /// The first of each kind.
    pub kept: u64,
    /// The others.
    pub duplicates: u64,
    /// The duplicates that are a [`Conflict`].
    pub conflicts: u64,
}

/// A duplicate whose recorded result is not that of an earlier record of its kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Conflict<'a> {
    /// The duplicate.
    pub duplicate: Claim<'a>,
    /// The first of its kind that has a recorded result.
    pub of: Claim<'a>,
}

/// A record, and the result that it claims.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Claim<'a> {
    /// The record's file.
    pub source: &'a str,
    /// Its place there.
    pub index: u64,
    /// Its recorded result.
    pub recorded: Outcome,
}

/// What a record and all its turned and mirrored copies have in common.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct CanonicalForm {
    size: Size,
    /// Sorted set-up stones, then moves, in the one orientation that every copy leads to.
    stones: Box<[Move]>,
}

impl CanonicalForm {
    pub fn of(record: &RawRecord, sameness: Sameness) -> Self {
        match sameness {
            Sameness::Moves => Self::of_stones(record.size(), &record.setup(), record.played()),
            Sameness::FinalBoard => {
                Self::of_stones(record.size(), &as_setup(record.stones).collect::<Vec<_>>(), &[])
            }
        }
    }

    fn of_stones(size: Size, setup: &[Move], played: &[Move]) -> Self {
        let image = |symmetry: Symmetry| {
            let mut stones: Box<[Move]> =
                setup.iter().chain(played).map(|stone| stone.turned(size, symmetry)).collect();
            stones[..setup.len()].sort_unstable();
            stones
        };
        // Moves have an order, so their first few settle the orientation. Set-up stones have none.
        let stones = if setup.is_empty() {
            image(Symmetry::canonical(size, played.iter().map(|stone| stone.target())))
        } else {
            Symmetry::all(size).map(image).min().unwrap_or_default()
        };
        Self { size, stones }
    }
}

pub(crate) enum Seen<'a> {
    New,
    Duplicate,
    Conflict(Conflict<'a>),
}

/// The record to compare a later one's result with: the first of its kind that has a result.
struct Earlier {
    source: Rc<str>,
    index: u64,
    recorded: Option<Outcome>,
}

/// Every kind of record so far.
#[derive(Default)]
pub(crate) struct SeenRecords {
    /// This map keeps each key's hash and the order of insertion, so that neither growing it nor dropping
    /// it visits millions of keys in random order.
    kinds: IndexMap<CanonicalForm, Earlier, RandomState>,
    /// The source of the last record, which the next ones mostly share.
    source: Rc<str>,
}

impl SeenRecords {
    pub fn see<'a>(&'a mut self, form: CanonicalForm, record: &RawRecord<'a>) -> Seen<'a> {
        let source = record.text(Detail::Source);
        if *self.source != *source {
            self.source = source.into();
        }
        // A result that was only inferred contradicts nothing.
        let recorded = record.flags.recorded().filter(|_| !record.flags.is_inferred());
        let this = Earlier { source: self.source.clone(), index: record.index, recorded };
        let earlier = match self.kinds.entry(form) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                entry.insert(this);
                return Seen::New;
            }
        };
        match (earlier.recorded, recorded) {
            (None, _) => {
                *earlier = this;
                Seen::Duplicate
            }
            (Some(first), Some(recorded)) if recorded != first => Seen::Conflict(Conflict {
                duplicate: Claim { source, index: record.index, recorded },
                of: Claim { source: &earlier.source, index: earlier.index, recorded: first },
            }),
            _ => Seen::Duplicate,
        }
    }
}
