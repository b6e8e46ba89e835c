//! What a tally counts.

use serde::{Deserialize, Serialize};

use super::GroupBy;
use crate::{
    error::{Result, bail},
    record::Trust,
    rules::{FirstMoves, RenjuOpening},
};

/// What a [`Tally`](super::Tally) counts. The default has no groups, openings of three moves, and no examples.
#[derive(Debug, Default, Clone)]
pub struct Settings {
    pub(super) method: Method,
    pub(super) examples: usize,
    pub(crate) first_records: usize,
    pub(super) keeps_match: bool,
    /// The length of openings, if it was given.
    pub(super) match_plies: Option<usize>,
}

/// The choices that shape the counts. Only tallies that share them can be merged.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Method {
    pub by: Vec<GroupBy>,
    pub trust: Trust,
    pub opening_plies: usize,
    pub counts_times: bool,
    pub counts_ways: bool,
    /// Whether every player gets a profile, and not only the filter's.
    pub profiles_all: bool,
    /// If unfinished games are proved, the budget for each.
    pub proof_budget: Option<u64>,
}

impl Default for Method {
    fn default() -> Self {
        Self {
            by: Vec::new(),
            trust: Trust::default(),
            opening_plies: RenjuOpening::PLIES,
            counts_times: false,
            counts_ways: false,
            profiles_all: false,
            proof_budget: None,
        }
    }
}

impl Settings {
    pub(crate) fn reads_dates(&self) -> bool {
        self.method.profiles_all || self.method.by.contains(&GroupBy::Month)
    }

    /// Also counts each group by itself. Each further key divides the groups again.
    #[must_use]
    pub fn by(mut self, key: impl Into<Option<GroupBy>>) -> Self {
        let new_key = key.into().filter(|key| !self.method.by.contains(key));
        self.method.by.extend(new_key);
        self
    }

    /// How many first moves make an opening.
    ///
    /// # Errors
    /// If that is not from 1 to 16.
    pub fn opening_plies(mut self, plies: usize) -> Result<Self> {
        if !(1..=FirstMoves::LONGEST).contains(&plies) {
            bail!(Limit, "opening_plies must be from 1 to {}", FirstMoves::LONGEST);
        }
        self.method.opening_plies = plies;
        self.match_plies = Some(plies);
        Ok(self)
    }

    /// Also counts the time that each player took, which means reading every annotation.
    #[must_use]
    pub fn times(mut self) -> Self {
        self.method.counts_times = true;
        self
    }

    /// Also counts [how the games were won](crate::Record::won_by), which means replaying each.
    #[must_use]
    pub fn how_won(mut self) -> Self {
        self.method.counts_ways = true;
        self
    }

    /// Gives every player a [profile](super::Player::profile). Otherwise only the filter's player has one.
    #[must_use]
    pub fn profiles(mut self) -> Self {
        self.method.profiles_all = true;
        self
    }

    /// Also keeps what [`Tally::head_to_head`](super::Tally::head_to_head) needs.
    #[must_use]
    pub fn head_to_head(self) -> Self {
        Self { keeps_match: true, ..self }
    }

    pub(crate) fn reads_annotations(&self) -> bool {
        self.method.counts_times
    }

    /// Keeps up to `most` records to show beside the figures; see [`Tally::examples`](super::Tally::examples).
    #[must_use]
    pub fn examples(mut self, most: usize) -> Self {
        self.examples = most;
        self
    }

    /// Keeps the first `most` records; see [`Tally::first_records`](super::Tally::first_records).
    #[must_use]
    pub fn first_records(self, most: usize) -> Self {
        Self { first_records: most, ..self }
    }
}
