//! Records that are equal up to symmetry. Whole keys are compared, never hashes alone.

use foldhash::{HashMap, fast::RandomState};
use indexmap::{IndexMap, IndexSet, map::Entry};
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
    /// As `Moves`, and the player of each colour.
    MovesAndPlayers,
    /// As `FinalBoard`, and the player of each colour.
    FinalBoardAndPlayers,
}

impl Sameness {
    /// The same, and the player of each colour too.
    #[must_use]
    pub fn and_players(self) -> Self {
        match self {
            Self::Moves | Self::MovesAndPlayers => Self::MovesAndPlayers,
            Self::FinalBoard | Self::FinalBoardAndPlayers => Self::FinalBoardAndPlayers,
        }
    }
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
    /// The duplicates whose players are not those of the record that was kept.
    pub other_players: u64,
}

/// A record that repeats an earlier one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Duplicate<'a> {
    /// The record's file.
    pub source: &'a str,
    /// Its place there.
    pub index: u64,
    /// The file of the record that was kept.
    pub kept_source: &'a str,
    /// The place of that one.
    pub kept_index: u64,
    /// Whether the two have the same players.
    pub same_players: bool,
    /// Whether it claims another result than an earlier record of its kind.
    #[serde(skip)]
    pub conflict: Option<Conflict<'a>>,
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
            Sameness::Moves | Sameness::MovesAndPlayers => {
                Self::of_stones(record.size(), &record.setup(), record.played())
            }
            Sameness::FinalBoard | Sameness::FinalBoardAndPlayers => {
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

/// A record that has been seen. Its texts are places in [`SeenRecords::texts`].
#[derive(Clone, Copy)]
struct Earlier {
    source: u32,
    players: [u32; 2],
    index: u64,
    recorded: Option<Outcome>,
}

/// Every kind of record so far.
pub(crate) struct SeenRecords {
    compares_players: bool,
    /// The first record of each form, and of each two players if they are compared. This map keeps each key's hash
    /// and the order of insertion, so that neither growing it nor dropping it visits millions of keys in random order.
    kinds: IndexMap<(CanonicalForm, [u32; 2]), Earlier, RandomState>,
    /// By the place of a kind whose first record has no result: the first that has one.
    later_claims: HashMap<usize, Earlier>,
    texts: IndexSet<Box<str>, RandomState>,
}

impl SeenRecords {
    pub fn new(sameness: Sameness) -> Self {
        Self {
            compares_players: sameness == sameness.and_players(),
            kinds: IndexMap::default(),
            later_claims: HashMap::default(),
            texts: IndexSet::default(),
        }
    }

    fn id(&mut self, text: &str) -> u32 {
        self.texts.get_index_of(text).unwrap_or_else(|| self.texts.insert_full(text.into()).0) as u32
    }

    /// `None` if the record is the first of its kind.
    pub fn see(&mut self, form: CanonicalForm, record: &RawRecord) -> Option<Duplicate<'_>> {
        let this = Earlier {
            source: self.id(record.text(Detail::Source)),
            players: [Detail::BlackPlayer, Detail::WhitePlayer].map(|player| self.id(record.text(player))),
            index: record.index,
            // A result that was only inferred contradicts nothing.
            recorded: record.flags.recorded().filter(|_| !record.flags.is_inferred()),
        };
        let (place, kept) =
            match self.kinds.entry((form, if self.compares_players { this.players } else { [0; 2] })) {
                Entry::Occupied(entry) => (entry.index(), *entry.get()),
                Entry::Vacant(entry) => {
                    entry.insert(this);
                    return None;
                }
            };
        let first_claim = match (kept.recorded, this.recorded) {
            (None, Some(_)) => *self.later_claims.entry(place).or_insert(this),
            _ => kept,
        };
        let source_of = |record: Earlier| &*self.texts[record.source as usize];
        let claim = |record: Earlier| {
            Some(Claim { source: source_of(record), index: record.index, recorded: record.recorded? })
        };
        let claims =
            claim(this).zip(claim(first_claim)).filter(|(this, first)| this.recorded != first.recorded);
        Some(Duplicate {
            source: source_of(this),
            index: this.index,
            kept_source: source_of(kept),
            kept_index: kept.index,
            same_players: this.players == kept.players,
            conflict: claims.map(|(duplicate, of)| Conflict { duplicate, of }),
        })
    }
}
