//! Records that are equal up to symmetry. Whole keys are compared, never hashes alone.

mod entry;
mod kinds;
mod mark;
mod merge;
mod partitions;
mod sources;
mod spill;
mod wider;

use serde::Serialize;

pub(crate) use self::{
    entry::Entries,
    kinds::{Fate, Kinds},
    partitions::Partitions,
    sources::Sources,
    wider::{WiderKinds, shard_of},
};
use crate::{names::named, rules::Outcome};

named! {
    /// What two records must share, up to symmetry, for one to be a duplicate of the other. Each meaning takes in
    /// those before it.
    #[non_exhaustive]
    #[derive(Default)]
    pub enum Sameness ("way to compare records") {
        /// Their moves, and also their rule, players, recorded result and date.
        #[default]
        Game = "game",
        /// Their set-up stones, and their moves in order.
        Moves = "moves",
        /// Their final boards.
        Position = "position",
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
    /// The kept records that lost their recorded result, as a duplicate has another.
    pub results_removed: u64,
    /// How many of the kept records [`Sameness::Moves`] would drop.
    pub more_by_moves: u64,
    /// How many of the kept records [`Sameness::Position`] would drop.
    pub more_by_position: u64,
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
