//! What a tally counts.

use serde::{Deserialize, Serialize};

use super::{FirstMoves, RenjuOpening};
use crate::{
    board::Colour,
    error::{Result, bail},
    names::named,
    record::{Record, Trust, WrittenDate},
};

named! {
    /// What to group records by.
    #[non_exhaustive]
    pub enum GroupBy ("key to group by") {
        /// The rule that they were judged by.
        Rule = "rule",
        /// The size of the board.
        Size = "size",
        /// The file that they came from.
        Source = "source",
        /// The event.
        Event = "event",
        /// The year of their date.
        Year = "year",
        /// The players. A game is in the group of each.
        Player = "player",
        /// The named renju opening, or `other`.
        Opening = "opening",
    }
}

impl GroupBy {
    /// The names of the groups that a record is in. A record without a value is in the group named "".
    pub(super) fn groups_of(self, record: &Record) -> Vec<String> {
        let name = match self {
            Self::Rule => record.rule().to_string(),
            Self::Size => record.size().to_string(),
            Self::Source => record.source().into(),
            Self::Event => record.event().unwrap_or_default().into(),
            Self::Year => record
                .date()
                .and_then(|date| WrittenDate::read(date, None))
                .map(|written| written.date.year().to_string())
                .unwrap_or_default(),
            Self::Opening => {
                RenjuOpening::of(record.size(), record.raw.moves).map_or("other", RenjuOpening::name).into()
            }
            Self::Player => {
                let player = |&colour: &Colour| record.player(colour).unwrap_or_default().to_owned();
                let mut names: Vec<String> = Colour::ALL.iter().map(player).collect();
                names.dedup();
                return names;
            }
        };
        vec![name]
    }
}

/// What a [`Tally`](super::Tally) counts. The default has no groups, openings of three moves, and no examples.
#[derive(Debug, Default, Clone)]
pub struct Settings {
    pub(super) method: Method,
    pub(super) examples: usize,
}

/// The choices that shape the counts. Only tallies that share them can be merged.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Method {
    pub by: Option<GroupBy>,
    pub trust: Trust,
    pub opening_plies: usize,
}

impl Default for Method {
    fn default() -> Self {
        Self { by: None, trust: Trust::Record, opening_plies: RenjuOpening::PLIES }
    }
}

impl Settings {
    /// Also counts each group by itself.
    #[must_use]
    pub fn by(mut self, key: impl Into<Option<GroupBy>>) -> Self {
        self.method.by = key.into();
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
        Ok(self)
    }

    /// Keeps up to `most` records to show beside the figures; see [`Tally::examples`](super::Tally::examples).
    #[must_use]
    pub fn examples(mut self, most: usize) -> Self {
        self.examples = most;
        self
    }
}
